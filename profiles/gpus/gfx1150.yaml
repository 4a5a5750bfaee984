version: 1
gfx: gfx1150
title: Strix Point
aliases: [RDNA 3.5]
example: Radeon 890M
family: gfx11
chips:
  - name: gfx1150
    aliases: [strix, strix1, strix point]
    mesaNames: [strix1]
    integrated: true
    pciIds: ["150e"]
    products: [Radeon 890M, Radeon 880M, Ryzen AI 9 HX 370, Ryzen AI 9 HX 375, Ryzen AI 9 365, Ryzen Z2 Extreme]
    boards:
      Radeon 880M / 890M: ["150e"]
      Radeon 890M: ["150e:c1", "150e:c5", "150e:c6", "150e:c7", "150e:d1", "150e:d3", "150e:e1", "150e:e3", "150e:e4",
        "150e:f1", "150e:f3"]
      Radeon 880M: ["150e:c4", "150e:d2"]
stacks: [rusticl, rocm, vulkan, vulkan-25]
