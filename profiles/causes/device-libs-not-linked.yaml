version: 1
id: device-libs-not-linked
title: The kernels were linked without ROCm's device libraries, or with those of another release
sources: [https://github.com/ROCm/ROCm-Device-Libs/issues/84, https://github.com/ROCm/hip/issues/3410]
signs:
  - rank: 82
    any:
      - "(?:undefined (?:hidden |protected )?(?:symbol|reference to)|unresolved (?:external )?(?:symbol|function))\\W{1,3}__(?:ockl|ocml|oclc)_\\w+"
      - 'lld: error: undefined (?:hidden |protected )?symbol: (?:_Z\d+)?(?:get_(?:global|local|group)_(?:id|size)|barrier|__printf_alloc)'
      - '(?:ocml|ockl|oclc_\w+|amdgcn/bitcode).{0,200}\(Producer: .LLVM.{0,60}Reader: .LLVM'
fix:
  - say: "The compiler, comgr and the device libraries must be of one release. This shows the copies that the machine has:"
    run: find /opt/rocm* /usr/lib* \( -name ockl.bc -o -name 'libamd_comgr.so*' \) 2>/dev/null
  - say: Remove -nogpulib from the build. With a clang older than the libraries, link oclc_abi_version_400.bc too, or use ROCm's own hipcc.
  - say: "Or use an environment in which they match:"
    stack: { names: [rocm, rocm-polaris, rocm-5] }
    run: "{{up}}"
