# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Krackan 2";
  gfx = "gfx1153";
  stack = "rocm";
  # What is on, unless the configuration sets `stacks`, `hip` or `withApps`.
  chosen = {
    stacks = [ "rocm" ];
    hip = false;
    apps = [ ];
  };
  hasVulkan = true;
  kernelParams = [ ];
  # What gpuenv-smoke looks for.
  smokeVariables = {
    GPUENV_GFX = "gfx1153";
    GPUENV_PCI_IDS = "1902";
    GPUENV_CHIPS = "gfx1153";
  };
  stacks = {
    rocm = {
      target = "gfx1153";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx1153";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    rusticl = {
      target = "gfx1153";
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
    vulkan = {
      target = "gfx1153";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx1153";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
