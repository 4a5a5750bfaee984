# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Renoir and Cezanne";
  gfx = "gfx90c";
  stack = "rusticl";
  # What is on, unless the configuration sets `stacks`, `hip` or `withApps`.
  chosen = {
    stacks = [ "rusticl" ];
    hip = false;
    apps = [ ];
  };
  hasVulkan = true;
  kernelParams = [ ];
  # What gpuenv-smoke looks for.
  smokeVariables = {
    GPUENV_GFX = "gfx90c";
    GPUENV_PCI_IDS = "15e7,1636,1638,164c";
    GPUENV_CHIPS = "renoir";
  };
  stacks = {
    rusticl = {
      target = "gfx90c";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-3.0" "images" "spirv" ];
      variables = {
        # rusticl lists no card until its Gallium driver is named here.
        RUSTICL_ENABLE = "radeonsi";
        # Mesa 26 calls an APU with little memory a custom device, which programs pass over.
        RUSTICL_DEVICE_TYPE = "gpu";
      };
      quirkVariables = { };
      cpuVariables = {
        RUSTICL_ENABLE = "llvmpipe";
      };
      badKernels = [ ];
    };
    # your own HIP code needs no override on gfx90c; for a prebuilt library that lacks this target,
    # such as rocBLAS, add --env HSA_OVERRIDE_GFX_VERSION=9.0.0 to gpuenv run
    # https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    rocm = {
      target = "gfx90c";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx90c";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    rocm-5 = {
      target = "gfx90c";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx90c";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    clover = {
      target = "gfx90c";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx90c";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx90c";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
