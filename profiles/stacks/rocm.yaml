version: 1
name: rocm
title: ROCm
summary: AMD's own OpenCL and HIP, for Vega and later
release: "6.4"
suite: forky
api: opencl
# The first whose KFD takes Vega. Later cards need later kernels, which the plan sees from KFD itself.
leastKernel:
  release: "4.18"
  source: https://github.com/RadeonOpenCompute/ROCm_Documentation/blob/1afe07aaf20667a938ed2583a49e0977c99672bd/Current_Release_Notes/ROCm-Version-History.rst
packages: [rocm-opencl-icd, rocminfo, clinfo]
bounds:
  rocm-opencl-icd: { atLeast: "6.4", below: "6.5" }
  libhsa-runtime64-1: { atLeast: "6.4", below: "6.5" }
icd: amdocl64.icd
needsKfd: true
compile:
  - name: smoke-opencl
    tools: [gcc, libc6-dev, opencl-c-headers]
    assets: [smoke]
    script: CC=gcc sh "$ASSETS/smoke/build.sh" opencl "$OUT/usr/local"
# Debian built this compiler's precompiled OpenCL 1.2 header without the image functions, so a kernel that calls
# read_imagef does not compile (https://github.com/darktable-org/darktable/issues/20084). This has clang declare them.
env:
  AMD_OCL_BUILD_OPTIONS_APPEND: -Wf,-Xclang=-fdeclare-opencl-builtins
refuses:
  - families: [gfx6]
    reason: the kernel's compute interface, KFD, has never supported GCN 1
  - families: [gfx7]
    reason: owners report that ROCm has hung on GCN 2 since release 2.0
    source: https://github.com/ROCm/legacy-rocm-build/issues/1171
  - families: [gfx8]
    reason: AMD's runtime turns this generation away
    source: https://github.com/ROCm/clr/commit/7f83bcdb455ed00f47dca261801dd7b519f49345
  - targets: [gfx1033]
    reason: Debian's build of AMD's runtime stops at an assertion about this chip's revision
    source: https://github.com/ROCm/ROCR-Runtime/issues/262
offers:
  - families: [gfx9, cdna, gfx10.1, gfx10.3, gfx11, gfx12]
    features: [opencl-1.1, opencl-1.2, opencl-2.0, images, fp64, fp16, device-enqueue, hip]
addOns:
  - feature: hip
    packages: [hipcc]
    compileForTarget:
      - name: smoke-hip
        tools: [hipcc]
        assets: [smoke, hip]
        script: |
          sh "$ASSETS/smoke/build.sh" hip "$OUT/usr/local"
          sh "$ASSETS/hip/default-target.sh" "$TARGET" "$OUT/usr/local"
simulator: kfd
