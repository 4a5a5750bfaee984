# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Stoney Ridge";
  gfx = "gfx810";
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
    GPUENV_GFX = "gfx810";
    GPUENV_PCI_IDS = "98e4";
    GPUENV_CHIPS = "stoney";
  };
  stacks = {
    rusticl = {
      target = "gfx810";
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
    clover = {
      target = "gfx810";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx810";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx810";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
