version: 1
gfx: gfx1201
title: Navi 48
aliases: [RDNA 4, Navi]
example: Radeon RX 9070 XT
family: gfx12
chips:
  - name: gfx1201
    aliases: [navi48]
    pciIds: ["7550", "7551"]
    products: [Radeon RX 9070 XT, Radeon RX 9070, Radeon RX 9070 GRE, Radeon AI PRO R9700, Radeon AI PRO R9600D]
    boards:
      Radeon RX 9070/9070 XT/9070 GRE: ["7550"]
      Radeon RX 9070 XT: ["7550:c0"]
      Radeon RX 9070 GRE: ["7550:c2"]
      Radeon RX 9070: ["7550:c3"]
      Radeon AI PRO R9700: ["7551"]
stacks: [rocm, rusticl, vulkan, vulkan-25]
