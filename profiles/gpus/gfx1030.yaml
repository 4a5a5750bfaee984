version: 1
gfx: gfx1030
title: Navi 21
aliases: [RDNA 2, Navi]
example: Radeon RX 6800 XT
family: gfx10.3
chips:
  - name: navi21
    aliases: [sienna cichlid, big navi]
    pciIds: ["73a0", "73a1", "73a2", "73a3", "73a5", "73a8", "73a9", "73ab", "73ac", "73ad", "73ae", "73af", "73bf"]
    products: [Radeon RX 6800 XT, Radeon RX 6800, Radeon RX 6900 XT, Radeon RX 6950 XT, Radeon Pro V620,
      Radeon Pro W6800, Radeon Pro W6800X, Radeon Pro W6800X Duo, Radeon Pro W6900X]
    boards:
      Radeon Pro V620: ["73a1"]
      Radeon Pro W6900X: ["73a2"]
      Radeon Pro W6800: ["73a3"]
      Radeon RX 6950 XT: ["73a5"]
      Radeon Pro W6800X/Radeon Pro W6800X Duo: ["73ab"]
      Radeon Pro V620 MxGPU: ["73ae"]
      Radeon RX 6900 XT: ["73af", "73bf:c0"]
      Radeon RX 6800/6800 XT / 6900 XT: ["73bf"]
      Radeon RX 6800 XT: ["73bf:c1"]
      Radeon RX 6800: ["73bf:c3"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
