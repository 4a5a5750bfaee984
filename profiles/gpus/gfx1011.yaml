version: 1
gfx: gfx1011
title: Navi 12
aliases: [RDNA, RDNA 1, Navi]
example: Radeon Pro V520
family: gfx10.1
chips:
  - name: navi12
    pciIds: ["7360", "7362"]
    products: [Radeon Pro V520, Radeon Pro V540, Radeon Pro 5600M, BC-160]
    boards:
      Radeon Pro 5600M/V520/BC-160: ["7360"]
      Radeon Pro 5600M: ["7360:41"]
      Radeon Pro V520: ["7360:c3", "7362:c3"]
      Radeon Pro V520/V540: ["7362"]
      Radeon Pro V540: ["7362:c1"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
quirks:
  - summary: >-
      your own HIP code needs no override on gfx1011; for a prebuilt library that lacks this target, such as rocBLAS,
      add --env HSA_OVERRIDE_GFX_VERSION=10.1.0 to gpuenv run
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
