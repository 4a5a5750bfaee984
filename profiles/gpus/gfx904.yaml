version: 1
gfx: gfx904
title: Vega 12
aliases: [Vega, GCN 5]
example: Radeon Pro Vega 20
family: gfx9
chips:
  - name: vega12
    pciIds: ["69a0", "69a1", "69a2", "69a3", "69af"]
    products: [Radeon Pro Vega 20, Radeon Pro Vega 16]
    boards:
      Radeon Pro Vega 20: ["69af"]
stacks: [rocm, rusticl, rocm-5, clover, vulkan, vulkan-25]
