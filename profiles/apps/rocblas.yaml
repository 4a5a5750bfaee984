version: 1
name: rocblas
summary: AMD's BLAS for HIP programs, with its headers and hipcc
needs: [hip]
# Debian's targets, and the RDNA 2 chips that run as gfx1030.
installedOn:
  targets: [gfx803, gfx900, gfx906, gfx908, gfx90a, gfx1010, gfx1030, gfx1031, gfx1032, gfx1034, gfx1035, gfx1036,
    gfx1100, gfx1101, gfx1102]
notInstalled:
  - targets: [gfx902, gfx904, gfx909, gfx90c]
    fact: Debian's rocBLAS has no code for this chip, which may be able to run gfx900's
    nearest: gpuenv run --need hip --package librocblas-dev --env HSA_OVERRIDE_GFX_VERSION=9.0.0
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
  - targets: [gfx1011, gfx1012, gfx1013]
    fact: Debian's rocBLAS has no code for this chip, which may be able to run gfx1010's
    nearest: gpuenv run --need hip --package librocblas-dev --env HSA_OVERRIDE_GFX_VERSION=10.1.0
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
  - fact: Debian's rocBLAS has no code for this chip
    nearest: --with clblast, a BLAS on OpenCL
# profiles/libraries/ cuts it to the card's code, and mends it for gfx803.
packages: [librocblas-dev]
files:
  - { asset: apps/checking.sh, path: /usr/local/lib/gpuenv/checking.sh }
  - { asset: apps/rocblas/check.sh, path: /usr/local/lib/gpuenv/rocblas/check.sh }
  - { asset: apps/rocblas/check.cpp, path: /usr/local/lib/gpuenv/rocblas/check.cpp }
  - { asset: apps/rocblas/product.h, path: /usr/local/lib/gpuenv/rocblas/product.h }
checks:
  - run: sh /usr/local/lib/gpuenv/rocblas/check.sh gemm
    simulated: sh /usr/local/lib/gpuenv/rocblas/check.sh start
    timeoutSeconds: 600
  - name: mixed
    run: sh /usr/local/lib/gpuenv/rocblas/check.sh mixed
    timeoutSeconds: 600
