version: 1
gfx: gfx810
title: Stoney Ridge
aliases: [GCN 3, Volcanic Islands, R2, R3, R4, R5]
example: A9-9425
family: gfx8
chips:
  - name: stoney
    aliases: [stoney ridge]
    integrated: true
    pciIds: ["98e4"]
    products: [A9-9425, A9-9420, A9-9410, A6-9225, A6-9220, A4-9125, A4-9120, E2-9000]
    boards:
      Radeon Graphics (Stoney): ["98e4"]
stacks: [rusticl, clover, vulkan, vulkan-25]
