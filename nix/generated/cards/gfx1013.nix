# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Cyan Skillfish";
  gfx = "gfx1013";
  stack = "vulkan";
  # What is on, unless the configuration sets `stacks`, `hip` or `withApps`.
  chosen = {
    stacks = [ "vulkan" ];
    hip = false;
    apps = [ ];
  };
  hasVulkan = true;
  kernelParams = [ ];
  # What gpuenv-smoke looks for.
  smokeVariables = {
    GPUENV_GFX = "gfx1013";
    GPUENV_PCI_IDS = "13db,13f9,13fa,13fb,13fc,13fe,143f";
    GPUENV_CHIPS = "gfx1013";
  };
  stacks = {
    vulkan = {
      target = "gfx1013";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    # your own HIP code needs no override on gfx1013; for a prebuilt library that lacks this target,
    # such as rocBLAS, add --env HSA_OVERRIDE_GFX_VERSION=10.1.0 to gpuenv run
    # https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    # an owner reports that large dispatches on this chip's compute queue hang or give wrong results
    # at times
    # https://github.com/ROCm/rocm-libraries/pull/8838
    rocm = {
      target = "gfx1013";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx1013";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    # an owner reports that large dispatches on this chip's compute queue hang or give wrong results
    # at times
    # https://github.com/ROCm/rocm-libraries/pull/8838
    rocm-5 = {
      target = "gfx1013";
      features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
      withHip = {
        target = "gfx1013";
        features = [ "opencl-1.1" "opencl-1.2" "opencl-2.0" "images" "fp64" "fp16" "device-enqueue" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
  };
}
