version: 1
gfx: gfx906
title: Vega 20
aliases: [Vega, GCN 5]
example: Radeon VII
family: gfx9
chips:
  - name: vega20
    aliases: [gfx907]
    pciIds: ["66a0", "66a1", "66a2", "66a3", "66a4", "66a7", "66af"]
    products: [Radeon VII, Radeon Pro VII, Radeon Pro Vega II, Radeon Pro Vega II Duo, Instinct MI50, Instinct MI60]
    boards:
      Radeon Pro VII/Radeon Instinct MI50: ["66a1"]
      Radeon Pro VII: ["66a1:06"]
      Radeon Pro Vega II/Radeon Pro Vega II Duo: ["66a3"]
      Radeon VII: ["66af"]
stacks: [rocm, rusticl, rocm-5, clover, vulkan, vulkan-25]
