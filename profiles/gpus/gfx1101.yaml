version: 1
gfx: gfx1101
title: Navi 32
aliases: [RDNA 3, Navi]
example: Radeon RX 7800 XT
family: gfx11
chips:
  - name: navi32
    aliases: [wheat nas]
    pciIds: ["7460", "7461", "7470", "747e"]
    products: [Radeon RX 7800 XT, Radeon RX 7700 XT, Radeon RX 7700, Radeon RX 7800M, Radeon Pro V710, Radeon Pro W7700]
    boards:
      Radeon Pro V710: ["7460", "7461"]
      Radeon Pro W7700: ["7470"]
      Radeon RX 7700 XT / 7800 XT: ["747e"]
      Radeon RX 7800 XT: ["747e:c8"]
      Radeon RX 7800M: ["747e:d8"]
      Radeon RX 7700: ["747e:db"]
      Radeon RX 7700 XT: ["747e:ff"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
