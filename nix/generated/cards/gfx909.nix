# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Raven 2";
  gfx = "gfx909";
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
    GPUENV_GFX = "gfx909";
    GPUENV_PCI_IDS = "15d8,15dd";
    GPUENV_CHIPS = "raven2";
  };
  stacks = {
    rusticl = {
      target = "gfx909";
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
    # ROCm sees this chip as gfx902, by its device ID, so code is built for that target
    # https://github.com/ROCm/ROCR-Runtime/blob/rocm-6.4.3/libhsakmt/src/topology.c
    # your own HIP code needs no override on gfx909; for a prebuilt library that lacks this target,
    # such as rocBLAS, add --env HSA_OVERRIDE_GFX_VERSION=9.0.0 to gpuenv run
    # https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    rocm = {
      target = "gfx902";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx902";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    # ROCm sees this chip as gfx902, by its device ID, so code is built for that target
    # https://github.com/ROCm/ROCR-Runtime/blob/rocm-6.4.3/libhsakmt/src/topology.c
    rocm-5 = {
      target = "gfx902";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx902";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    clover = {
      target = "gfx909";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx909";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx909";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
