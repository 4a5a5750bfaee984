version: 1
gfx: gfx1151
title: Strix Halo
aliases: [RDNA 3.5]
example: Radeon 8060S
family: gfx11
chips:
  - name: gfx1151
    aliases: [strix halo]
    mesaNames: [strix_halo]
    integrated: true
    pciIds: ["1586"]
    products: [Radeon 8060S, Radeon 8050S, Radeon 8040S, Ryzen AI Max+ 395, Ryzen AI Max 385, Ryzen AI Max 390]
    boards:
      Radeon 8050S / 8060S: ["1586"]
      Radeon 8060S: ["1586:c1", "1586:c3", "1586:c6", "1586:d1"]
      Radeon 8050S: ["1586:c2", "1586:c4", "1586:d2", "1586:d4"]
      Radeon 8040S: ["1586:d5"]
stacks: [rusticl, rocm, vulkan, vulkan-25]
