version: 1
gfx: gfx1100
title: Navi 31
aliases: [RDNA 3, Navi]
example: Radeon RX 7900 XTX
family: gfx11
chips:
  - name: navi31
    aliases: [plum bonito]
    pciIds: ["7448", "7449", "744a", "744b", "744c", "745e"]
    products: [Radeon RX 7900 XTX, Radeon RX 7900 XT, Radeon RX 7900 GRE, Radeon RX 7900M, Radeon Pro W7800,
      Radeon Pro W7900, Radeon Pro W7900D]
    boards:
      Radeon Pro W7900: ["7448"]
      Radeon Pro W7800 48GB: ["7449"]
      Radeon Pro W7900 Dual Slot: ["744a"]
      Radeon Pro W7900D: ["744b"]
      Radeon RX 7900 XT/7900 XTX/7900 GRE/7900M: ["744c"]
      Radeon RX 7900 XTX: ["744c:c8"]
      Radeon RX 7900 XT: ["744c:cc"]
      Radeon RX 7900 GRE: ["744c:ce"]
      Radeon RX 7900M: ["744c:cf"]
      Radeon Pro W7800: ["745e"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
