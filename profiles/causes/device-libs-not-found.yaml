version: 1
id: device-libs-not-found
title: The compiler cannot find ROCm's device libraries
sources: [https://github.com/llvm/llvm-project/blob/main/clang/include/clang/Basic/DiagnosticDriverKinds.td]
signs:
  - rank: 82
    any:
      - 'cannot find ROCm device library|cannot find ROCm installation'
      - "(?:\\b(?:ocml|ockl|oclc_\\w+|opencl|hip)(?:\\.amdgcn)?\\.bc\\W{0,4}(?:No such file|not found|does not exist))"
      - "(?:cannot|could not|couldn't|can't|failed to|unable to|no such file or directory:) .{0,200}(?:\\b(?:ocml|ockl|oclc_\\w+)(?:\\.amdgcn)?\\.bc|amdgcn/bitcode)"
      - 'ROCm-Device-Libs (?:is|are|were) (?:unavailable|not found)|bitcode module not found at .{0,200}(?:ocml|ockl|opencl)'
fix:
  - say: "Install them, from the same source and release as the compiler:"
    run:
      debian: sudo apt install rocm-device-libs
      fedora: sudo dnf install rocm-device-libs
      arch: sudo pacman -S rocm-device-libs
      opensuse: sudo zypper install rocm-device-libs
      nixos: nix-shell -p rocmPackages.rocm-device-libs
  - say: "If they are there, tell the compiler where:"
    run: export HIP_DEVICE_LIB_PATH="$(dirname "$(find /opt/rocm* /usr/lib* -name ockl.bc 2>/dev/null | head -1)")"
  - say: The libraries are older than the compiler or the target, so they lack this one file. Update them, or pass -mcode-object-version=4.
    when: 'device library ?for (?:ABI version|gfx)'
  - say: "Or build in an environment whose compiler and libraries match:"
    stack: { features: [hip] }
    run: "{{up}}"
