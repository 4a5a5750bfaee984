version: 1
gfx: gfx902
title: Raven Ridge and Picasso
aliases: [Vega, GCN 5]
example: Ryzen 5 2400G
family: gfx9
chips:
  - name: raven
    aliases: [raven ridge, picasso, gfx903]
    mesaNames: [raven2]
    integrated: true
    pciIds: ["15d8", "15dd"]
    products: [Radeon Vega 11, Radeon Vega 3, Radeon Vega 6, Radeon Vega 8, Radeon Vega 9, Radeon Vega 10,
      Radeon RX Vega 10, Radeon RX Vega 11, Ryzen 3 2200G, Ryzen 3 3200G, Ryzen 3 2200U, Ryzen 3 2300U, Ryzen 3 3300U,
      Ryzen 5 2400G, Ryzen 5 3400G, Ryzen 5 2500U, Ryzen 5 3500U, Ryzen 5 3550H, Ryzen 7 2700U, Ryzen 7 3700U,
      Ryzen 7 3750H, Athlon 200GE, Ryzen Embedded V1202B, Ryzen Embedded V1605B, Ryzen Embedded V1756B,
      Ryzen Embedded V1807B]
    boards:
      Radeon Graphics (Picasso/Raven 2): ["15d8"]
      Radeon Graphics (Raven Ridge): ["15dd"]
stacks: [rusticl, rocm, rocm-5, clover, vulkan, vulkan-25]
quirks:
  - summary: >-
      your own HIP code needs no override on gfx902; for a prebuilt library that lacks this target, such as rocBLAS, add
      --env HSA_OVERRIDE_GFX_VERSION=9.0.0 to gpuenv run
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
