version: 1
name: rusticl
summary: Mesa's OpenCL 3.0 driver; it needs neither /dev/kfd nor PCIe atomics
release: Mesa 25.0
suite: trixie
api: opencl
leastKernel:
  release: "4.20"
  source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-25.0.7/src/amd/common/ac_gpu_info.c
packages: [mesa-opencl-icd, clinfo]
bounds:
  mesa-opencl-icd: { atLeast: "25.0", below: "25.1" }
icd: rusticl.icd
prune:
  # Clover, which comes in the same package.
  - /etc/OpenCL/vendors/mesa.icd
  - /usr/lib/x86_64-linux-gnu/libMesaOpenCL*
  - /usr/lib/x86_64-linux-gnu/gallium-pipe/*
  - /usr/lib/clc/*
  # clang's headers for other processors.
  - /usr/lib/llvm-19/lib/clang/19/include/arm_*
  - /usr/lib/llvm-19/lib/clang/19/include/altivec.h
  - /usr/lib/llvm-19/lib/clang/19/include/hexagon_*
  - /usr/lib/llvm-19/lib/clang/19/include/hvx_*
  - /usr/lib/llvm-19/lib/clang/19/include/l*sxintrin.h
  - /usr/lib/llvm-19/lib/clang/19/include/ppc_wrappers*
  - /usr/lib/llvm-19/lib/clang/19/include/vecintrin.h
  - /usr/lib/llvm-19/lib/clang/19/include/velintrin*
keep:
  - /usr/lib/clc/spirv64-*
trim:
  - package: libz3-4
    files: [/usr/lib/x86_64-linux-gnu/libz3.so.4]
    reason: LLVM links to it, and only clang's static analyser calls it
    unless: [aspectc++, bolt-*, clang-*, libllvm*, liboffload-*, libomp-*-dev, libtorch*, libz3-*, lldb-*, llvm-*, mlir-*, prusa-slicer]
compile:
  - name: smoke-opencl
    tools: [tcc, libc6-dev, opencl-c-headers]
    assets: [smoke, no-z3]
    # The loader looks in /usr/lib last, so the real Z3 wins where it is there.
    script: |
      CC=tcc sh "$ASSETS/smoke/build.sh" opencl "$OUT/usr/local"
      sh "$ASSETS/no-z3/build.sh" "$OUT/usr/lib"
env:
  RUSTICL_ENABLE: radeonsi
refuses:
  - targets: [gfx1013]
    reason: this release of Mesa does not know the chip
# No fp64 or fp16, which this release hides behind RUSTICL_FEATURES as not conformant. For a double division radeonsi
# multiplies by the card's approximate reciprocal, which is far less exact than OpenCL asks.
offers:
  - features: [opencl-1.1, opencl-1.2, opencl-3.0, images, spirv]
simulator: mesa-25
cpuEnv:
  RUSTICL_ENABLE: llvmpipe
