# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Van Gogh";
  gfx = "gfx1033";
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
    GPUENV_GFX = "gfx1033";
    GPUENV_PCI_IDS = "1435,163f";
    GPUENV_CHIPS = "vangogh";
  };
  stacks = {
    rusticl = {
      target = "gfx1033";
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
      target = "gfx1033";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx1033";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
