version: 1
gfx: gfx90c
title: Renoir and Cezanne
aliases: [Vega, GCN 5]
example: Ryzen 5 5600G
family: gfx9
chips:
  - name: renoir
    aliases: [cezanne, lucienne, barcelo, green sardine]
    integrated: true
    pciIds: ["15e7", "1636", "1638", "164c"]
    products: [Ryzen 5 5600G, Ryzen 5 5500GT, Ryzen 5 5600GT, Ryzen 5 4600G, Ryzen 5 PRO 4650G, Ryzen 5 PRO 5650G,
      Ryzen 5 4500U, Ryzen 5 4600U, Ryzen 5 4600H, Ryzen 5 5500U, Ryzen 5 5600U, Ryzen 5 5600H, Ryzen 5 5625U,
      Ryzen 5 7430U, Ryzen 5 7530U, Ryzen 7 5700G, Ryzen 7 4700G, Ryzen 7 PRO 4750G, Ryzen 7 PRO 5750G, Ryzen 7 4700U,
      Ryzen 7 PRO 4750U, Ryzen 7 4800U, Ryzen 7 4800H, Ryzen 7 5700U, Ryzen 7 5800U, Ryzen 7 5800H, Ryzen 7 5825U,
      Ryzen 7 PRO 5850U, Ryzen 7 7730U, Ryzen 3 4300G, Ryzen 3 PRO 4350G, Ryzen 3 5300G, Ryzen 3 4300U, Ryzen 3 5300U,
      Ryzen 9 4900HS, Ryzen 9 5900HS, Ryzen 9 5900HX, Radeon Vega 5, Radeon Vega 6, Radeon Vega 7, Radeon Vega 8]
    boards:
      Radeon Graphics (Barcelo): ["15e7"]
      Radeon Graphics (Renoir): ["1636"]
      Radeon Graphics (Cezanne): ["1638"]
      Radeon Graphics (Lucienne): ["164c"]
stacks: [rusticl, rocm, rocm-5, clover, vulkan, vulkan-25]
quirks:
  - summary: >-
      your own HIP code needs no override on gfx90c; for a prebuilt library that lacks this target, such as rocBLAS, add
      --env HSA_OVERRIDE_GFX_VERSION=9.0.0 to gpuenv run
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
