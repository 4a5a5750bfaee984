version: 1
gfx: gfx1012
title: Navi 14
aliases: [RDNA, RDNA 1, Navi]
example: Radeon RX 5500 XT
family: gfx10.1
chips:
  - name: navi14
    pciIds: ["7340", "7341", "7347", "734f"]
    products: [Radeon RX 5500 XT, Radeon RX 5500, Radeon RX 5500M, Radeon RX 5300, Radeon RX 5300 XT, Radeon RX 5300M,
      Radeon Pro 5300, Radeon Pro 5300M, Radeon Pro 5500M, Radeon Pro 5500 XT, Radeon Pro W5300M, Radeon Pro W5500,
      Radeon Pro W5500M, Radeon Pro W5500X]
    boards:
      Radeon RX 5500/5500M / Pro 5300/5300M/5500M: ["7340"]
      Radeon RX 5500M: ["7340:c1"]
      Radeon RX 5300M: ["7340:c3"]
      Radeon RX 5500 XT: ["7340:c5"]
      Radeon RX 5500: ["7340:c7"]
      Radeon RX 5300: ["7340:cf"]
      Radeon Pro W5500: ["7341"]
      Radeon Pro W5500M: ["7347"]
      Radeon Pro W5300M: ["734f"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
quirks:
  - summary: >-
      your own HIP code needs no override on gfx1012; for a prebuilt library that lacks this target, such as rocBLAS,
      add --env HSA_OVERRIDE_GFX_VERSION=10.1.0 to gpuenv run
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
