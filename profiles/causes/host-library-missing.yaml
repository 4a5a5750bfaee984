version: 1
id: host-library-missing
title: The driver or the program needs a system library that this machine lacks
explains: [no-platform, stale-icd, cpu-fallback]
sources: [https://github.com/bminor/glibc/blob/master/elf/dl-load.c, https://github.com/ROCm/legacy-rocm-build/issues/1324]
signs:
  # The libraries that are left out have causes of their own, or are NVIDIA's, which many programs try first.
  - rank: 79
    any:
      - '(?<![\w+-])(?!lib(?:amd|ati|ze_|hip|hsa|roc|rccl|MIOpen|migraphx|hc_am|mcwamp|CXLActivity|cu|nv|\w+_cuda|OpenCL|\w+OpenCL|vulkan|VkLayer))(?<library>lib[\w+.-]{1,40}\.so[.\d]*)\W{0,3}(?:cannot open shared object|=> not found)'
      - 'Error loading shared library (?!lib(?:amd|hip|hsa|roc|cu|nv))(?<library>lib[\w+.-]{1,40}\.so[.\d]*)'
      - 'GLIBC_[\d.]+\W{0,2} not found|undefined (?:reference|symbol).{0,300}(?:@|version )GLIBC_\d'
    harmlessWith: [{ fact: gpu-works }]
  - rank: 41
    guess: true
    any: [{ fact: mesa-not-loaded }]
  # The loader tries many folders, so in a trace only a library that is never opened is missing.
  - rank: 61
    any: ['\bopen(?:at)?\(.{0,300}/(?!lib(?:amd|hip|hsa|roc|cu|nv))(?<library>lib[\w+.-]{1,40}\.so[.\d]*)",.{0,40} = -1 ENOENT(?![^]{0,6000}/\k<library>",.{0,40} = \d)(?<!/\k<library>",.{0,40} = \d[^]{0,6000})']
    with: ['rocm|amdgpu|amdocl|OpenCL']
    harmlessWith: [{ fact: gpu-works }]
fix:
  - say: "Find the package that has it, and install that:"
    run:
      debian: apt-file search {{library}}
      fedora: dnf provides '*/'{{library}}
      arch: pacman -F {{library}}
      opensuse: zypper search --provides {{library}}
      nixos: nix-locate {{library}}
  - say: AMD's older packages need ncurses 5, which is libtinfo5 on Debian and Ubuntu, and ncurses-compat-libs on Fedora.
    when: 'lib(?:tinfo|ncurses)\.so\.5'
  - say: The file was built for a later distribution than this one. Take a build for yours.
    when: 'GLIBC_\d'
  - say: "Or use an environment, which brings every library that its driver needs:"
    stack: {}
    run: "{{up}}"
