# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Kaveri";
  gfx = "gfx700";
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
    GPUENV_GFX = "gfx700";
    GPUENV_PCI_IDS = "1304,1305,1306,1307,1309,130a,130b,130c,130d,130e,130f,1310,1311,1312,1313,1315,1316,1317,1318,131b,131c,131d";
    GPUENV_CHIPS = "kaveri";
  };
  stacks = {
    rusticl = {
      target = "gfx700";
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
      target = "gfx700";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx700";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx700";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
