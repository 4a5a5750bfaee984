version: 1
gfx: gfx1152
title: Krackan Point
aliases: [RDNA 3.5]
example: Radeon 860M
family: gfx11
chips:
  - name: gfx1152
    aliases: [krackan, krackan1, krackan point]
    mesaNames: [krackan1]
    integrated: true
    pciIds: ["1114"]
    products: [Radeon 860M, Radeon 840M, Ryzen AI 7 350, Ryzen AI 5 340]
    boards:
      Radeon 840M / 860M: ["1114"]
      Radeon 860M: ["1114:c2", "1114:d2", "1114:e2", "1114:e4", "1114:e9", "1114:ed", "1114:f2", "1114:f9", "1114:fc"]
      Radeon 840M: ["1114:c3", "1114:d3", "1114:e5", "1114:ea", "1114:ee", "1114:f3", "1114:fa", "1114:fd"]
stacks: [rusticl, rocm, vulkan, vulkan-25]
