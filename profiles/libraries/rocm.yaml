version: 1
name: rocm
# Debian builds these libraries for one target of each instruction set. A card that they lack runs a neighbour's code,
# through HSA_OVERRIDE_GFX_VERSION or the fallback in Debian's HIP 5.7:
# https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
alsoKeep:
  - { targets: [gfx902, gfx904, gfx909, gfx90c], code: [gfx900] }
  - { targets: [gfx1011, gfx1012, gfx1013], code: [gfx1010] }
  - { targets: [gfx1031, gfx1032, gfx1033, gfx1034, gfx1035, gfx1036], code: [gfx1030] }
  - { targets: [gfx1103, gfx1150, gfx1151, gfx1152, gfx1153], code: [gfx1100, gfx1102] }
libraries:
  - package: librocblas#
    targetFiles: ["/usr/lib/x86_64-linux-gnu/rocblas/*{target}*"]
    mends:
      # Without this, a third of the assembly kernels give wrong products: see docs/rocblas.md.
      - targets: [gfx803]
        files: [{ asset: hip/mend-tensile-gfx803.pl, path: /usr/local/lib/gpuenv/mend-tensile-gfx803.pl }]
        setup: dpkg-query --listfiles "$PACKAGE" | perl /usr/local/lib/gpuenv/mend-tensile-gfx803.pl
      # Owners report wrong sums from these on real cards, in a race that the emulator cannot show:
      # https://github.com/Schaka/rocm-gfx803/blob/46ddcaa437ad32c606ebda91e21d333d45c9598e/rocm6.4.4/KERNEL_BUGS.md
      - targets: [gfx803]
        files: [{ asset: hip/avoid-atomic-kernels.pl, path: /usr/local/lib/gpuenv/avoid-atomic-kernels.pl }]
        setup: dpkg-query --listfiles "$PACKAGE" | perl /usr/local/lib/gpuenv/avoid-atomic-kernels.pl
  - package: libggml#-backend-hip
  - package: librccl#
  - package: librocalution#
  - package: librocrand#
  - package: librocsolver#
  - package: librocsparse#
cautions:
  # The same report. Its author found no cause.
  - package: librocblas#
    targets: [gfx803]
    warning: >-
      gpuenv mends the two known faults of rocBLAS on gfx803, but an owner reports further wrong single-precision
      products from a real card; gpuenv up --with rocblas tries yours
