version: 1
id: compiler-headers-missing
title: ROCm's compiler cannot find the C++ headers or library that it builds against
sources:
  - https://github.com/llvm/llvm-project/blob/main/clang/include/clang/Basic/DiagnosticDriverKinds.td
  - https://github.com/ROCm/MIOpen/issues/2096
signs:
  - rank: 81
    any:
      - 'Could not find standard C\+\+ header'
      - &standard "'(?:c(?:math|stdlib|stddef|stdint|stdio|string|assert|limits|float)|limits|type_traits|utility|algorithm|array|atomic|complex|functional|initializer_list|iostream|memory|new|string|tuple|vector|(?:std(?:lib|io|def|int)|math|assert|features|limits|bits/[\\w+-]+)\\.h)' file not found"
      - '(?:unable to find library|cannot find) -lstdc\+\+'
    with: [&compiler 'hip|rocm|comgr|miopen|gfx\d|amdgcn|cuda_wrappers|amdclang']
  - rank: 46
    guess: true
    check: hipcc -v -x hip -c /dev/null -o /dev/null 2>&1 | gpuenv doctor --from -
    any: [*standard]
    unless: [*compiler]
  - rank: 80
    any:
      - "'?(?:hip|hsa|rocblas|hipblas\\w*|hipsparse|rocprim|hipcub|thrust|rocrand|hiprand)/[\\w/]+\\.(?:h|hpp)'?:? (?:file not found|No such file)"
      - 'cannot find HIP runtime; provide its path'
fix:
  - say: "clang takes the headers of the newest GCC on the machine, and often only that GCC's runtime is installed. Install its headers:"
    unless: &own '(?:hip|hsa|roc|thrust)\w*/[\w/]+\.h\w*\W+(?:file not|No such)|cannot find HIP runtime'
    run:
      debian: sudo apt install "libstdc++-$(ls /usr/lib/gcc/x86_64-linux-gnu | sort -V | tail -1)-dev"
      fedora: sudo dnf install gcc-c++ libstdc++-devel
      arch: sudo pacman -S gcc
      opensuse: sudo zypper install gcc-c++
      nixos: nix-shell -p gcc rocmPackages.clr
  - say: "Install the development package of the library that the line names, or say where ROCm is:"
    when: *own
    run: export ROCM_PATH=/opt/rocm
  - say: "Or build in an environment that has a whole HIP compiler:"
    stack: { features: [hip] }
    run: "{{up}}"
