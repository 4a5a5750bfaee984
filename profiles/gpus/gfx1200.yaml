version: 1
gfx: gfx1200
title: Navi 44
aliases: [RDNA 4, Navi]
example: Radeon RX 9060 XT
family: gfx12
chips:
  - name: gfx1200
    aliases: [navi44]
    pciIds: ["7590"]
    products: [Radeon RX 9060 XT, Radeon RX 9060, Radeon RX 9050]
    boards:
      Radeon RX 9050 / 9060 XT: ["7590"]
      Radeon RX 9060 XT: ["7590:c0"]
      Radeon RX 9060: ["7590:c7"]
stacks: [rocm, rusticl, vulkan, vulkan-25]
