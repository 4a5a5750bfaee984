# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Hawaii";
  gfx = "gfx701";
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
    GPUENV_GFX = "gfx701";
    GPUENV_PCI_IDS = "67a0,67a1,67a2,67a8,67a9,67aa,67b0,67b1,67b8,67b9,67ba,67be";
    GPUENV_CHIPS = "hawaii";
  };
  stacks = {
    rusticl = {
      target = "gfx701";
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
      target = "gfx701";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx701";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx701";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
