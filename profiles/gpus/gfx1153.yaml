version: 1
gfx: gfx1153
title: Krackan 2
aliases: [RDNA 3.5]
example: Radeon 820M
family: gfx11
chips:
  - name: gfx1153
    aliases: [krackan2]
    integrated: true
    pciIds: ["1902"]
    products: [Radeon 820M, Radeon 840M, Ryzen AI 5 330]
    boards:
      Radeon 820M / 840M: ["1902"]
      Radeon 840M: ["1902:c0", "1902:c1", "1902:c3", "1902:c7", "1902:c8", "1902:ca", "1902:d1", "1902:d3", "1902:d7",
        "1902:d8"]
      Radeon 820M: ["1902:c2", "1902:c6", "1902:c9"]
stacks: [rocm, rusticl, vulkan, vulkan-25]
