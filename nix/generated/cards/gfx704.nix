# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Bonaire";
  gfx = "gfx704";
  stack = "rusticl";
  # What is on, unless the configuration sets `stacks`, `hip` or `withApps`.
  chosen = {
    stacks = [ "rusticl" ];
    hip = false;
    apps = [ ];
  };
  hasVulkan = true;
  # The kernel may give this generation to the radeon driver, which no stack can use. amdgpu may not
  # drive the card's analog outputs.
  kernelParams = [ "radeon.cik_support=0" "amdgpu.cik_support=1" ];
  # What gpuenv-smoke looks for.
  smokeVariables = {
    GPUENV_GFX = "gfx704";
    GPUENV_PCI_IDS = "6640,6641,6646,6647,6649,664d,6650,6651,6658,665c,665d,665f";
    GPUENV_CHIPS = "bonaire";
  };
  stacks = {
    rusticl = {
      target = "gfx704";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-3.0" "images" "spirv" ];
      variables = {
        # rusticl lists no card until its Gallium driver is named here.
        RUSTICL_ENABLE = "radeonsi";
      };
      quirkVariables = { };
      cpuVariables = {
        RUSTICL_ENABLE = "llvmpipe";
      };
      badKernels = [ ];
    };
    clover = {
      target = "gfx704";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx704";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx704";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
