version: 1
gfx: gfx1031
title: Navi 22
aliases: [RDNA 2, Navi]
example: Radeon RX 6700 XT
family: gfx10.3
chips:
  - name: navi22
    aliases: [navy flounder]
    pciIds: ["73c0", "73c1", "73c3", "73ce", "73da", "73db", "73dc", "73dd", "73de", "73df"]
    products: [Radeon RX 6700 XT, Radeon RX 6700, Radeon RX 6750 XT, Radeon RX 6750 GRE 12GB, Radeon RX 6750 GRE 10GB,
      Radeon RX 6700M, Radeon RX 6800M, Radeon RX 6850M XT]
    boards:
      Radeon RX 6700/6700 XT/6750 XT / 6800M/6850M XT: ["73df"]
      Radeon RX 6750 XT: ["73df:c0"]
      Radeon RX 6700 XT: ["73df:c1", "73df:c5"]
      Radeon RX 6800M: ["73df:c2", "73df:c3"]
      Radeon RX 6700M: ["73df:cf"]
      Radeon RX 6750 GRE 12GB: ["73df:d5", "73df:e5"]
      Radeon RX 6700: ["73df:df", "73df:ff"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
quirks:
  - summary: >-
      HSA_OVERRIDE_GFX_VERSION=10.3.0 runs gfx1031 as gfx1030, which has the same instructions, because ROCm's prebuilt
      libraries (rocBLAS, for one) have code for gfx1030 only
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
    env: { HSA_OVERRIDE_GFX_VERSION: "10.3.0" }
    runsAs: gfx1030
