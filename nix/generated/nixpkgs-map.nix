# Written by `npm run nix`: the nixpkgs packages of each stack, app and service.
{
  stacks = {
    # Mesa's older OpenCL 1.1 driver; it has no images, and Mesa 25.2 dropped it
    clover = {
      api = "opencl";
      packageSets = [ ];
      driver = "mesa";
      patches = [ ];
      standsInFor = [ ];
      # From NixOS 25.05 on, Mesa is built without Clover.
      pin = {
        atLeast = "24.0";
        below = "25.0";
        release = "24.11";
        revision = "50ab793786d9de88ee30ec4e4c24fb4236fc2674";
        narHash = "sha256-/bVBlRpECLVzjV19t5KMdMFWSwKLtb5RyXdjz3LJT+g=";
      };
      icdFile = "mesa.icd";
      manifest = {
        outputs = [ "opencl" ];
        # This output registers rusticl as well.
        only = "mesa.icd";
        cpu = null;
      };
      tools = [ "clinfo" ];
      driverTools = [ ];
      hipRoot = [ ];
      faulty = { };
    };
    # The last ROCm whose OpenCL takes Polaris unpatched
    rocm-5 = {
      api = "opencl";
      packageSets = [ "rocmPackages_5" "rocmPackages" ];
      driver = "clr";
      patches = [ ];
      standsInFor = [ ];
      # NixOS 25.05 dropped ROCm 5.
      pin = {
        atLeast = "5.7";
        below = "6";
        release = "24.05";
        revision = "b134951a4c9f3c995fd7be05f3243f8ecd65d798";
        narHash = "sha256-OnSAY7XDSx7CtDoqNh8jwVwh4xNL/2HaJxGjryLWzX8=";
      };
      icdFile = "amdocl64.icd";
      manifest = {
        outputs = [ "icd" ];
        only = null;
        cpu = null;
      };
      tools = [ "clinfo" ];
      driverTools = [ "rocminfo" ];
      hipRoot = [ "rocm-runtime" "rocm-comgr" "rocm-device-libs" ];
      faulty = { };
    };
    # The same release as rocm, with its OpenCL library patched and rebuilt for Polaris and Fiji
    rocm-polaris = {
      api = "opencl";
      packageSets = [ "rocmPackages" ];
      driver = "clr";
      patches = [ ./../../images/patches/rocm-polaris.patch ];
      standsInFor = [ "rocm" ];
      # NixOS 26.05 moved to ROCm 7, which rejects the card in ROCr, where the patch does not reach.
      pin = {
        atLeast = "6";
        below = "7";
        release = "25.11";
        revision = "b6018f87da91d19d0ab4cf979885689b469cdd41";
        narHash = "sha256-twXPFqFsrrY5r28Zh7Homgcp2gUMBgQ6WDS98Q/3xFI=";
      };
      icdFile = "amdocl64.icd";
      manifest = {
        outputs = [ "icd" ];
        only = null;
        cpu = null;
      };
      tools = [ "clinfo" ];
      driverTools = [ "rocminfo" ];
      hipRoot = [ "rocm-runtime" "rocm-comgr" "rocm-device-libs" ];
      faulty = {
        rocblas = "built for gfx803, some of its kernels give wrong products, and so may whatever links it. gpuenv mends them only in its images: use gpuenv run --with rocblas";
      };
    };
    # AMD's own OpenCL and HIP, for Vega and later
    rocm = {
      api = "opencl";
      packageSets = [ "rocmPackages" ];
      driver = "clr";
      patches = [ ];
      standsInFor = [ ];
      pin = null;
      icdFile = "amdocl64.icd";
      manifest = {
        outputs = [ "icd" ];
        only = null;
        cpu = null;
      };
      tools = [ "clinfo" ];
      driverTools = [ "rocminfo" ];
      hipRoot = [ "rocm-runtime" "rocm-comgr" "rocm-device-libs" ];
      faulty = { };
    };
    # Mesa's OpenCL 3.0 driver; it needs neither /dev/kfd nor PCIe atomics
    rusticl = {
      api = "opencl";
      packageSets = [ ];
      driver = "mesa";
      patches = [ ];
      standsInFor = [ ];
      pin = null;
      icdFile = "rusticl.icd";
      manifest = {
        outputs = [ "opencl" ];
        # Up to NixOS 24.11 this output registers Clover as well.
        only = "rusticl.icd";
        cpu = null;
      };
      tools = [ "clinfo" ];
      driverTools = [ ];
      hipRoot = [ ];
      faulty = { };
    };
    # An earlier RADV, for kernels older than Linux 6.6, as in Debian 12 and Ubuntu 22.04
    vulkan-25 = {
      api = "vulkan";
      packageSets = [ ];
      driver = "mesa";
      patches = [ ];
      standsInFor = [ ];
      pin = null;
      icdFile = "vulkan-25";
      manifest = {
        outputs = [ "drivers" "out" ];
        # Mesa registers every vendor's driver, and one for the CPU.
        only = "radeon_icd*.json";
        cpu = "lvp_icd*.json";
      };
      tools = [ "vulkan-tools" ];
      driverTools = [ ];
      hipRoot = [ ];
      faulty = { };
    };
    # Mesa's RADV, for compute shaders and llama.cpp; it needs neither /dev/kfd nor PCIe atomics
    vulkan = {
      api = "vulkan";
      packageSets = [ ];
      driver = "mesa";
      patches = [ ];
      standsInFor = [ ];
      pin = null;
      icdFile = "vulkan";
      manifest = {
        outputs = [ "drivers" "out" ];
        # Mesa registers every vendor's driver, and one for the CPU.
        only = "radeon_icd*.json";
        cpu = "lvp_icd*.json";
      };
      tools = [ "vulkan-tools" ];
      driverTools = [ ];
      hipRoot = [ ];
      faulty = { };
    };
  };
  apps = {
    blender = {
      builds = [
        {
          stacks = [ "rocm" ];
          cards = [
            "gfx1010"
            "gfx1011"
            "gfx1012"
            "gfx1013"
            "gfx1030"
            "gfx1031"
            "gfx1032"
            "gfx1033"
            "gfx1034"
            "gfx1035"
            "gfx1036"
            "gfx1100"
            "gfx1101"
            "gfx1102"
            "gfx1103"
            "gfx1150"
            "gfx1151"
            "gfx1152"
            "gfx1153"
            "gfx1200"
            "gfx1201"
          ];
          hip = true;
          packages = [
            {
              attribute = "blender";
              override = {
                rocmSupport = true;
              };
              formerly = {
                rocmSupport = "hipSupport";
              };
            }
          ];
        }
      ];
      absent = "nixpkgs' Blender is from after 3.0, whose Cycles has no OpenCL and uses only RDNA cards";
    };
    # to run it as a service that has the card, set services.boinc.enable = true
    boinc = {
      builds = [ { packages = [ { attribute = "boinc"; } ]; } ];
    };
    clblast = {
      builds = [ { packages = [ { attribute = "clblast"; } ]; } ];
    };
    # if darktable-cltest leaves out a rusticl device, set clplatform_rusticl=TRUE in
    # ~/.config/darktable/darktablerc
    darktable = {
      builds = [ { packages = [ { attribute = "darktable"; } ]; } ];
    };
    dev = {
      builds = [ ];
      absent = "in Nix, compilers find headers only in a shell, such as the one that gpuenv generate flake gives to nix develop";
    };
    ffmpeg = {
      builds = [
        {
          packages = [
            { attribute = "ffmpeg"; override = { withOpencl = true; withVulkan = true; }; }
            { attribute = "libva-utils"; }
          ];
        }
      ];
    };
    hashcat = {
      builds = [ { packages = [ { attribute = "hashcat"; } ]; } ];
    };
    "llama.cpp" = {
      builds = [
        {
          stacks = [ "rocm" ];
          hip = true;
          rocmLibraries = true;
          packages = [ { attribute = "llama-cpp"; override = { rocmSupport = true; }; } ];
        }
        {
          stacks = [ "vulkan" "vulkan-25" ];
          packages = [
            { attribute = "llama-cpp"; override = { vulkanSupport = true; rocmSupport = false; }; }
          ];
        }
      ];
      absent = "nixpkgs' build needs Vulkan, or a rocBLAS that is right on the card, and on gfx803 only gpuenv's image has one";
    };
    openmm = {
      builds = [ { python = [ "numpy" "openmm" ]; } ];
    };
    pyopencl = {
      builds = [ { python = [ "numpy" "pyopencl" ]; } ];
      variables = {
        PYOPENCL_CTX = "0";
      };
    };
    pytorch = {
      builds = [
        {
          stacks = [ "rocm" ];
          cards = [
            "gfx900"
            "gfx902"
            "gfx904"
            "gfx906"
            "gfx908"
            "gfx909"
            "gfx90a"
            "gfx90c"
            "gfx1030"
            "gfx1031"
            "gfx1032"
            "gfx1033"
            "gfx1034"
            "gfx1035"
            "gfx1036"
            "gfx1100"
            "gfx1101"
            "gfx1102"
            "gfx1103"
            "gfx1150"
            "gfx1151"
            "gfx1152"
            "gfx1153"
            "gfx1200"
            "gfx1201"
          ];
          hip = true;
          rocmLibraries = true;
          python = [ "numpy" "torchWithRocm" ];
        }
      ];
      absent = "nixpkgs has no torchvulkan, and its torchWithRocm needs the stack rocm, on Vega, Instinct or from RDNA 2 on";
    };
    rocblas = {
      builds = [
        {
          stacks = [ "rocm" ];
          hip = true;
          rocmLibraries = true;
          hipRoot = [ "rocmPackages.rocblas" ];
        }
      ];
      absent = "nixpkgs' rocBLAS suits only the stack rocm; built for gfx803, some of its kernels give wrong products";
    };
    "stable-diffusion.cpp" = {
      builds = [
        {
          stacks = [ "rocm" ];
          hip = true;
          rocmLibraries = true;
          packages = [ { attribute = "stable-diffusion-cpp"; override = { rocmSupport = true; }; } ];
        }
        {
          stacks = [ "vulkan" "vulkan-25" ];
          packages = [
            {
              attribute = "stable-diffusion-cpp";
              override = {
                vulkanSupport = true;
                rocmSupport = false;
              };
            }
          ];
        }
      ];
      absent = "nixpkgs' build needs Vulkan, or a rocBLAS that is right on the card, and on gfx803 only gpuenv's image has one";
    };
    sycl = {
      builds = [ ];
      absent = "it is a wrapper for a DPC++ that you mount into the image";
    };
    # run it with DEV=CL, or tinygrad may try its own AMD driver before OpenCL
    tinygrad = {
      builds = [ { python = [ "numpy" "tinygrad" ]; } ];
    };
    # nixpkgs has NNEDI3 on OpenCL as core.nnedi3cl.NNEDI3CL, where the image has core.sneedif
    vapoursynth = {
      builds = [
        {
          packages = [
            {
              attribute = "vapoursynth";
              plugins = [ "vapoursynth-nnedi3cl" "vapoursynth-znedi3" ];
            }
          ];
        }
      ];
    };
    "whisper.cpp" = {
      builds = [
        {
          stacks = [ "rocm" ];
          hip = true;
          rocmLibraries = true;
          packages = [ { attribute = "whisper-cpp"; override = { rocmSupport = true; }; } ];
        }
        {
          stacks = [ "vulkan" "vulkan-25" ];
          packages = [
            {
              attribute = "whisper-cpp";
              override = {
                vulkanSupport = true;
                rocmSupport = false;
              };
            }
          ];
        }
      ];
      absent = "nixpkgs' build needs Vulkan, or a rocBLAS that is right on the card, and on gfx803 only gpuenv's image has one";
    };
  };
  services = {
    boinc = {
      unit = "boinc";
      needs = [ "opencl-1.1" ];
      builds = [ ];
      packageLists = {
        extraEnvPackages = [ "ocl-icd" ];
      };
      variables = {
        OCL_ICD_VENDORS = "/run/opengl-driver/etc/OpenCL/vendors/";
      };
    };
    foldingathome = {
      unit = "foldingathome";
      needs = [ "opencl-1.2" "fp64" ];
      builds = [ ];
      packageLists = { };
      variables = {
        OCL_ICD_VENDORS = "/run/opengl-driver/etc/OpenCL/vendors/";
      };
    };
    llama-cpp = {
      unit = "llama-cpp";
      needs = [ ];
      builds = [
        {
          api = "vulkan";
          package = {
            attribute = "llama-cpp";
            override = {
              vulkanSupport = true;
              rocmSupport = false;
            };
          };
          settings = { };
          variables = { };
          serviceConfig = { };
          targets = null;
        }
        {
          api = "hip";
          package = {
            attribute = "llama-cpp";
            override = {
              rocmSupport = true;
            };
          };
          settings = { };
          variables = { };
          serviceConfig = {
            ProcSubset = "all";
          };
          targets = null;
        }
      ];
      packageLists = { };
      variables = { };
    };
    ollama = {
      unit = "ollama";
      needs = [ ];
      builds = [
        {
          api = "hip";
          targets = [
            "gfx908"
            "gfx90a"
            "gfx1030"
            "gfx1100"
            "gfx1101"
            "gfx1102"
            "gfx1150"
            "gfx1151"
            "gfx1200"
            "gfx1201"
          ];
          package = {
            attribute = "ollama-rocm";
          };
          settings = {
            acceleration = "rocm";
          };
          variables = { };
          serviceConfig = { };
        }
        {
          api = "vulkan";
          package = {
            attribute = "ollama-vulkan";
          };
          settings = {
            acceleration = "vulkan";
          };
          variables = {
            OLLAMA_VULKAN = "1";
          };
          serviceConfig = { };
          targets = null;
        }
      ];
      packageLists = { };
      variables = { };
    };
  };
  smokeSource = ./../../images/smoke;
}
