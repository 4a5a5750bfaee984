version: 1
gfx: gfx1035
title: Rembrandt
aliases: [RDNA 2]
example: Radeon 680M
family: gfx10.3
chips:
  - name: rembrandt
    aliases: [yellow carp]
    integrated: true
    pciIds: ["164d", "1681"]
    products: [Radeon 680M, Radeon 660M, Ryzen 5 6600U, Ryzen 5 6600H, Ryzen 5 7535U, Ryzen 5 7535HS, Ryzen 7 6800U,
      Ryzen 7 6800H, Ryzen 7 6800HS, Ryzen 7 PRO 6850U, Ryzen 7 7735U, Ryzen 7 7735HS, Ryzen 9 6900HS, Ryzen 9 6900HX]
    boards:
      Radeon Graphics (Rembrandt): ["164d"]
      Radeon 680M: ["1681"]
stacks: [rusticl, rocm, rocm-5, vulkan, vulkan-25]
quirks:
  - summary: >-
      HSA_OVERRIDE_GFX_VERSION=10.3.0 runs gfx1035 as gfx1030, which has the same instructions, because ROCm's prebuilt
      libraries (rocBLAS, for one) have code for gfx1030 only
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
    env: { HSA_OVERRIDE_GFX_VERSION: "10.3.0" }
    runsAs: gfx1030
