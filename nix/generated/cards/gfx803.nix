# Written by `npm run nix`: what gpuenv's profiles say of this card.
{
  title = "Polaris";
  gfx = "gfx803";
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
    GPUENV_GFX = "gfx803";
    GPUENV_PCI_IDS = "67c0,67c1,67c2,67c4,67c7,67c8,67c9,67ca,67cc,67cf,67d0,67d4,67d7,67df,6fdf,67e0,67e1,67e3,67e7,67e8,67e9,67eb,67ef,67ff,6980,6981,6985,6986,6987,698f,6995,6997,699f,694c,694e,694f,7300,730f";
    GPUENV_CHIPS = "polaris10,polaris11,polaris12,vegam,fiji";
  };
  stacks = {
    rusticl = {
      target = "gfx803";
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
    # The card needs a slot with PCIe atomics, or the kernel leaves it out of /dev/kfd.
    rocm-polaris = {
      target = "gfx803";
      features = [ "opencl-1.1" "opencl-1.2" "images" "fp64" "fp16" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [
        {
          from = "6.12";
          below = "6.12.21";
          reason = "owners report segmentation faults in ROCm programs, which 6.12.21 ended";
          source = "https://github.com/likelovewant/ollama-for-amd/issues/78";
        }
        {
          from = "6.13";
          below = "6.14";
          reason = "owners report segmentation faults in ROCm programs";
          source = "https://github.com/likelovewant/ollama-for-amd/issues/78";
        }
        {
          from = "6.14";
          below = "6.15";
          reason = "some owners report hangs under ROCm, and others none";
          source = "https://github.com/ROCm/legacy-rocm-build/issues/4965";
        }
        {
          from = "6.15";
          below = "6.15.8";
          reason = "owners report crashes and GPU resets under ROCm, and one reports that 6.15.8 works";
          source = "https://github.com/robertrosenbusch/gfx803_rocm";
        }
      ];
      withHip = {
        target = "gfx803";
        features = [ "opencl-1.1" "opencl-1.2" "images" "fp64" "fp16" "hip" ];
        variables = { };
        quirkVariables = { };
      };
    };
    # The card needs a slot with PCIe atomics, or the kernel leaves it out of /dev/kfd.
    rocm-5 = {
      target = "gfx803";
      features = [ "opencl-1.1" "opencl-1.2" "images" "fp64" "fp16" ];
      variables = {
        # Without this, ROCm 5 hides cards older than Vega from OpenCL.
        ROC_ENABLE_PRE_VEGA = "1";
      };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [
        {
          from = "6.12";
          below = "6.12.21";
          reason = "owners report segmentation faults in ROCm programs, which 6.12.21 ended";
          source = "https://github.com/likelovewant/ollama-for-amd/issues/78";
        }
        {
          from = "6.13";
          below = "6.14";
          reason = "owners report segmentation faults in ROCm programs";
          source = "https://github.com/likelovewant/ollama-for-amd/issues/78";
        }
        {
          from = "6.14";
          below = "6.15";
          reason = "some owners report hangs under ROCm, and others none";
          source = "https://github.com/ROCm/legacy-rocm-build/issues/4965";
        }
        {
          from = "6.15";
          below = "6.15.8";
          reason = "owners report crashes and GPU resets under ROCm, and one reports that 6.15.8 works";
          source = "https://github.com/robertrosenbusch/gfx803_rocm";
        }
      ];
      withHip = {
        target = "gfx803";
        features = [ "opencl-1.1" "opencl-1.2" "images" "fp64" "fp16" "hip" ];
        variables = {
          # Without this, ROCm 5 hides cards older than Vega from OpenCL.
          ROC_ENABLE_PRE_VEGA = "1";
        };
        quirkVariables = { };
      };
    };
    clover = {
      target = "gfx803";
      features = [ "opencl-1.1" "fp64" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan = {
      target = "gfx803";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
    vulkan-25 = {
      target = "gfx803";
      features = [ "vulkan" ];
      variables = { };
      quirkVariables = { };
      cpuVariables = { };
      badKernels = [ ];
    };
  };
}
