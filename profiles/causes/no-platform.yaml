version: 1
id: no-platform
title: The OpenCL loader finds no driver for the card
outsideOnly: true
api: opencl
sources: [https://github.com/NixOS/nixpkgs/pull/82729, https://github.com/OCL-dev/ocl-icd]
signs:
  - rank: 55
    any:
      - '(?:Number of platforms:?|#PLATFORMS) 0\b'
      - 'PLATFORM_NOT_FOUND_KHR|PlatformNotFoundKhr'
      - '(?:clGetPlatformIDs|platforms?|OpenCL|cl::Error).{0,60}(?<![\w.])-1001\b'
      - '(?<![\w.])-1001\b.{0,60}(?:clGetPlatformIDs|platform)'
      - 'No OpenCL.{0,60}platforms? (?:were |was |is |are )?(?:found|available|detected)'
      - '(?:found|detected) (?:0|no) (?:OpenCL platform|platforms\b)'
      - "(?:could not|couldn't|cannot|can't|unable to|failed to) (?:find|get|detect) (?:any |an? )?OpenCL platforms?"
      - 'opencl_init\] (?:could not get platforms|no opencl platform|could not find working opencl library|no working opencl library)'
      - 'No platforms? found.{0,4}(?:Check OpenCL|Verify runtime)'
      - 'what\(\): clGetPlatformIDs|no OpenCL platform: |Number of (?:OpenCL )?platforms (?:found|available):? 0\b'
      - 'libOpenCL\.so[.\d]*: cannot open shared object'
      - '\b0 valid vendor\(s\)'
      - '/etc/OpenCL/vendors/?.?: No such file'
    # clinfo may find a driver where the program does not, so only a device in the program's own list clears it.
    harmlessWith: ['(?:CUDA|HIP) API \(']
  # gpuenv's environments bring their own driver, so a host needs none.
  - rank: 12
    severity: info
    any: [{ fact: no-icd }]
  - rank: 34
    guess: true
    any: [{ fact: only-other-platforms }]
    unless: [{ fact: gpu-works }]
  - rank: 15
    guess: true
    any: [{ fact: opencl-finds-no-gpu }]
    unless: [{ fact: gpu-works }]
fix:
  - say: "Run your program in an environment that brings its own driver:"
    stack: { features: [opencl-1.2] }
    run: "{{up}}"
  - say: "Or install Mesa's OpenCL on the host, and set RUSTICL_ENABLE=radeonsi:"
    stack: { names: [rusticl] }
    run:
      debian: sudo apt install mesa-opencl-icd ocl-icd-libopencl1
      fedora: sudo dnf install mesa-libOpenCL
      arch: sudo pacman -S opencl-mesa ocl-icd
      opensuse: sudo zypper install Mesa-libRusticlOpenCL
      nixos: hardware.graphics = { enable = true; extraPackages = [ pkgs.mesa.opencl ]; };
  - say: "If clinfo lists the card and one program does not, that program has a loader of its own (Conda, Flatpak, Nix). Point it at the drivers:"
    run:
      other: export OCL_ICD_VENDORS=/etc/OpenCL/vendors
      nixos: export OCL_ICD_VENDORS=/run/opengl-driver/etc/OpenCL/vendors
