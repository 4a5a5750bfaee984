# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Strix Point";
  gfx = "gfx1150";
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
    GPUENV_GFX = "gfx1150";
    GPUENV_PCI_IDS = "150e";
    GPUENV_CHIPS = "gfx1150,strix1";
  };
  stacks = {
    rusticl = {
      target = "gfx1150";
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
      target = "gfx1150";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx1150";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    vulkan = {
      target = "gfx1150";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx1150";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
