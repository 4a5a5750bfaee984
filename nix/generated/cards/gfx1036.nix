# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Raphael and Mendocino";
  gfx = "gfx1036";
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
    GPUENV_GFX = "gfx1036";
    GPUENV_PCI_IDS = "13c0,1506,164e";
    GPUENV_CHIPS = "raphael_mendocino";
  };
  stacks = {
    rusticl = {
      target = "gfx1036";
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
    rocm = {
      target = "gfx1036";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx1030";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = {
          # HSA_OVERRIDE_GFX_VERSION=10.3.0 runs gfx1036 as gfx1030, which has the same
          # instructions, because ROCm's prebuilt libraries (rocBLAS, for one) have code for gfx1030
          # only
          # https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
          HSA_OVERRIDE_GFX_VERSION = "10.3.0";
        };
      };
    };
    rocm-5 = {
      target = "gfx1036";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx1036";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    vulkan = {
      target = "gfx1036";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx1036";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
