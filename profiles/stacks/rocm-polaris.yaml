version: 1
name: rocm-polaris
title: ROCm
summary: The same release as rocm, with its OpenCL library patched and rebuilt for Polaris and Fiji
release: 6.4, patched
suite: forky
api: opencl
# The first whose KFD takes Polaris. Later cards need later kernels, which the plan sees from KFD itself.
leastKernel:
  release: "4.17"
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
  - name: libamdocl64
    tools: [g++, cmake, ninja-build, patch, xz-utils, libamd-comgr-dev, libhsa-runtime-dev, libnuma-dev, libgl-dev]
    source:
      package: rocm-hipamd
      files: [.orig.tar.gz, .debian.tar.xz]
    # Debian's own patches come first. HIP's headers are a tarball of their own, so their hunks are left out.
    prepare: |
      tar -xf "$SOURCES"/*.orig.tar.gz --strip-components=1 --no-same-owner
      tar -xf "$SOURCES"/*.debian.tar.xz --no-same-owner
      for name in $(grep -v '^#' debian/patches/series); do
        mawk '/^--- / { skip = ($2 ~ /^a\/hip\//) } !skip' "debian/patches/$name" >debian.patch
        if grep -q '^--- a/' debian.patch; then patch -p1 --fuzz=0 --batch --quiet <debian.patch; fi
      done
    patches: [patches/rocm-polaris.patch]
    # The options are Debian's, less HIP. BUILD_SHARED_LIBS makes the library load the compiler on demand, as theirs does.
    script: |
      export CXXFLAGS="-ffile-prefix-map=$PWD=. -fstack-protector-strong -D_FORTIFY_SOURCE=2"
      export LDFLAGS="-Wl,-z,relro,-z,now"
      cmake -S . -B build -G Ninja -Wno-deprecated -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_SKIP_RPATH=ON -DBUILD_SHARED_LIBS=ON \
        -DCLR_BUILD_HIP=OFF -DCLR_BUILD_OCL=ON -DROCM_PATH=/usr -DFILE_REORG_BACKWARD_COMPATIBILITY=OFF
      ninja -C build amdocl
      install -D -s -m 644 -t "$OUT/usr/lib/x86_64-linux-gnu" build/opencl/amdocl/libamdocl64.so.2.1
# ROCm 7 rejects the card a level lower, in libhsa-runtime64, where the patch does not reach.
hold: [rocm-opencl-icd, libhsa-runtime64-1]
# As in rocm.yaml: without this, no OpenCL 1.2 kernel can use images.
env:
  AMD_OCL_BUILD_OPTIONS_APPEND: -Wf,-Xclang=-fdeclare-opencl-builtins
refuses:
  - families: [gfx6]
    reason: the kernel's compute interface, KFD, has never supported GCN 1
  - families: [gfx7]
    reason: owners report that ROCm has hung on GCN 2 since release 2.0
    source: https://github.com/ROCm/legacy-rocm-build/issues/1171
  - targets: [gfx801, gfx802, gfx805, gfx810]
    reason: of this family ROCm has supported only gfx803 (Fiji and Polaris)
    source: https://github.com/ROCm/legacy-rocm-build/issues/880
  - families: [gfx9, cdna, gfx10.1, gfx10.3, gfx11, gfx12]
    reason: the patch is for Polaris and Fiji, and rocm takes this generation as it is
offers:
  - targets: [gfx803]
    features: [opencl-1.1, opencl-1.2, images, fp64, fp16, hip]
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
