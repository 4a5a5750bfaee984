version: 1
gfx: gfx900
title: Vega 10
aliases: [Vega, GCN 5]
example: Radeon RX Vega 56
family: gfx9
chips:
  - name: vega10
    aliases: [gfx901]
    pciIds: ["6860", "6861", "6862", "6863", "6864", "6867", "6868", "6869", "686a", "686b", "686c", "686d", "686e",
      "686f", "687f"]
    products: [Radeon RX Vega 56, Radeon RX Vega 64, Radeon RX Vega, Radeon Vega Frontier Edition, Radeon Vega FE,
      Radeon Pro Vega 48, Radeon Pro Vega 56, Radeon Pro Vega 64, Radeon Pro Vega 64X, Radeon Pro WX 8100,
      Radeon Pro WX 8200, Radeon Pro WX 9100, Radeon Pro SSG, Radeon Pro V320, Radeon Pro V340, Radeon Pro V340L,
      Instinct MI25, Instinct MI25x2]
    boards:
      Instinct MI25/MI25x2/V340/V320: ["6860"]
      Instinct MI25: ["6860:00", "6860:01", "6860:02"]
      Radeon Pro V340: ["6860:03", "6864:03", "6864:05"]
      Instinct MI25x2: ["6860:04", "6864:04"]
      Radeon Pro V320: ["6860:07"]
      Radeon Pro WX 9100: ["6861"]
      Radeon Pro SSG: ["6862"]
      Radeon Vega Frontier Edition: ["6863"]
      Radeon Pro V340/Instinct MI25x2: ["6864"]
      Radeon Pro Vega 56: ["6867"]
      Radeon PRO WX 8100/8200: ["6868"]
      Radeon Pro WX 8200: ["6868:00"]
      Radeon Pro Vega 48: ["6869"]
      Radeon Pro Vega 64X: ["686b"]
      Instinct MI25 MxGPU/MI25x2 MxGPU/V340 MxGPU/V340L MxGPU: ["686c"]
      Radeon RX Vega 56/64: ["687f"]
      Radeon RX Vega 64: ["687f:c0", "687f:c1"]
      Radeon RX Vega 56: ["687f:c3"]
stacks: [rocm, rusticl, rocm-5, clover, vulkan, vulkan-25]
