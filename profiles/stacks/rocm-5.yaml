version: 1
name: rocm-5
title: ROCm
summary: The last ROCm whose OpenCL takes Polaris unpatched
release: "5.7"
suite: trixie
api: opencl
# The first whose KFD takes Polaris. Later cards need later kernels, which the plan sees from KFD itself.
leastKernel:
  release: "4.17"
  source: https://github.com/RadeonOpenCompute/ROCm_Documentation/blob/1afe07aaf20667a938ed2583a49e0977c99672bd/Current_Release_Notes/ROCm-Version-History.rst
# The compiler reads clang's opencl-c-base.h for any kernel with a barrier or an atomic, yet no package depends on it.
packages: [rocm-opencl-icd, libclang-common-17-dev, rocminfo, clinfo]
bounds:
  rocm-opencl-icd: { atLeast: "5.7", below: "5.8" }
icd: amdocl64.icd
needsKfd: true
compile:
  - name: smoke-opencl
    tools: [gcc, libc6-dev, opencl-c-headers]
    assets: [smoke]
    script: CC=gcc sh "$ASSETS/smoke/build.sh" opencl "$OUT/usr/local"
refuses:
  - families: [gfx6]
    reason: the kernel's compute interface, KFD, has never supported GCN 1
  - families: [gfx7]
    reason: owners report that ROCm has hung on GCN 2 since release 2.0
    source: https://github.com/ROCm/legacy-rocm-build/issues/1171
  - targets: [gfx801, gfx802, gfx805, gfx810]
    reason: of this family ROCm has supported only gfx803 (Fiji and Polaris)
    source: https://github.com/ROCm/legacy-rocm-build/issues/880
  - families: [gfx12]
    targets: [gfx1150, gfx1151, gfx1152, gfx1153]
    reason: this generation is newer than the release
  - targets: [gfx1033]
    reason: Debian's build of AMD's runtime stops at an assertion about this chip's revision
    source: https://github.com/ROCm/ROCR-Runtime/issues/262
offers:
  - targets: [gfx803]
    features: [opencl-1.1, opencl-1.2, images, fp64, fp16, hip]
    # Debian's build has this on already; AMD's and NixOS's do not.
    env:
      ROC_ENABLE_PRE_VEGA: "1"
  - families: [gfx9, cdna, gfx10.1, gfx10.3, gfx11]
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
