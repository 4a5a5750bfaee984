version: 1
gfx: gfx1034
title: Navi 24
aliases: [RDNA 2, Navi]
example: Radeon RX 6500 XT
family: gfx10.3
chips:
  - name: navi24
    aliases: [beige goby]
    pciIds: ["7420", "7421", "7422", "7423", "7424", "743f"]
    products: [Radeon RX 6500 XT, Radeon RX 6400, Radeon RX 6300, Radeon RX 6500, Radeon RX 6300M, Radeon RX 6450M,
      Radeon RX 6500M, Radeon RX 6550M, Radeon RX 6550S, Radeon Pro W6300, Radeon Pro W6300M, Radeon Pro W6400,
      Radeon Pro W6500M]
    boards:
      Radeon Pro W6500M: ["7421"]
      Radeon Pro W6400: ["7422"]
      Radeon PRO W6300/W6300M: ["7423"]
      Radeon Pro W6300M: ["7423:00"]
      Radeon Pro W6300: ["7423:01"]
      Radeon RX 6300: ["7424"]
      Radeon RX 6400/6500 XT/6500M: ["743f"]
      Radeon RX 6500 XT: ["743f:c1"]
      Radeon RX 6500M: ["743f:c3", "743f:c8"]
      Radeon RX 6400: ["743f:c7", "743f:d7"]
      Radeon RX 6450M: ["743f:ce"]
      Radeon RX 6300M: ["743f:cf"]
      Radeon RX 6550M: ["743f:d3"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
quirks:
  - summary: >-
      HSA_OVERRIDE_GFX_VERSION=10.3.0 runs gfx1034 as gfx1030, which has the same instructions, because ROCm's prebuilt
      libraries (rocBLAS, for one) have code for gfx1030 only
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
    env: { HSA_OVERRIDE_GFX_VERSION: "10.3.0" }
    runsAs: gfx1030
