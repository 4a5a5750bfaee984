# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Pitcairn and Cape Verde";
  gfx = "gfx601";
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
  kernelParams = [ "radeon.si_support=0" "amdgpu.si_support=1" ];
  # What gpuenv-smoke looks for.
  smokeVariables = {
    GPUENV_GFX = "gfx601";
    GPUENV_PCI_IDS = "6800,6801,6802,6806,6808,6809,6810,6811,6816,6817,6818,6819,684c,6820,6821,6822,6823,6824,6825,6826,6827,6828,6829,682a,682b,682c,682d,682f,6830,6831,6835,6837,6838,6839,683b,683d,683f";
    GPUENV_CHIPS = "pitcairn,verde";
  };
  stacks = {
    rusticl = {
      target = "gfx601";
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
      target = "gfx601";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx601";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx601";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
