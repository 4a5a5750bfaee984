# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Kabini and Mullins";
  gfx = "gfx703";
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
    GPUENV_GFX = "gfx703";
    GPUENV_PCI_IDS = "9830,9831,9832,9833,9834,9835,9836,9837,9838,9839,983a,983b,983c,983d,983e,983f,9850,9851,9852,9853,9854,9855,9856,9857,9858,9859,985a,985b,985c,985d,985e,985f";
    GPUENV_CHIPS = "kabini";
  };
  stacks = {
    rusticl = {
      target = "gfx703";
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
      target = "gfx703";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx703";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx703";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
