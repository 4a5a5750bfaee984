version: 1
gfx: gfx1010
title: Navi 10
aliases: [RDNA, RDNA 1, Navi]
example: Radeon RX 5700 XT
family: gfx10.1
chips:
  - name: navi10
    pciIds: ["7310", "7312", "7318", "7319", "731a", "731b", "731e", "731f"]
    products: [Radeon RX 5700 XT, Radeon RX 5700, Radeon RX 5700 XT 50th Anniversary, Radeon RX 5600 XT, Radeon RX 5600,
      Radeon RX 5600M, Radeon RX 5700M, Radeon Pro 5700, Radeon Pro 5700 XT, Radeon Pro W5700, Radeon Pro W5700X]
    boards:
      Radeon Pro W5700X: ["7310"]
      Radeon Pro W5700: ["7312"]
      Radeon Pro 5700 XT: ["7319"]
      Radeon Pro 5700: ["731b"]
      Radeon RX 5600 OEM/5600 XT / 5700/5700 XT: ["731f"]
      Radeon RX 5700 XT 50th Anniversary: ["731f:c0"]
      Radeon RX 5700 XT: ["731f:c1", "731f:c5"]
      Radeon RX 5600M: ["731f:c2"]
      Radeon RX 5700M: ["731f:c3"]
      Radeon RX 5700: ["731f:c4"]
      Radeon RX 5600 XT: ["731f:ca"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
