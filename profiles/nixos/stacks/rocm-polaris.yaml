version: 1
name: rocm-polaris
packageSets: [rocmPackages]
driver: clr
patchesFrom: libamdocl64
# The patch only adds a generation.
standsInFor: [rocm]
pin:
  release: "25.11"
  versions: { atLeast: "6", below: "7" }
  reason: NixOS 26.05 moved to ROCm 7, which rejects the card in ROCr, where the patch does not reach.
manifest:
  outputs: [icd]
driverTools: [rocminfo]
tools: [clinfo]
hipRoot: [rocm-runtime, rocm-comgr, rocm-device-libs]
faulty:
  rocblas: >-
    built for gfx803, some of its kernels give wrong products, and so may whatever links it. gpuenv mends them only
    in its images: use gpuenv run --with rocblas
# It mends a header of Debian's compiler; nixpkgs builds AMD's own.
omitVariables: [AMD_OCL_BUILD_OPTIONS_APPEND]
