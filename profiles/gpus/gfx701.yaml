version: 1
gfx: gfx701
title: Hawaii
aliases: [GCN 2, Sea Islands]
example: Radeon R9 290X
family: gfx7
chips:
  - name: hawaii
    aliases: [grenada, vesuvius, gfx702, R9 200]
    pciIds: ["67a0", "67a1", "67a2", "67a8", "67a9", "67aa", "67b0", "67b1", "67b8", "67b9", "67ba", "67be"]
    products: [Radeon R9 290X, Radeon R9 290, Radeon R9 295X2, Radeon R9 390, Radeon R9 390X, FirePro W8100,
      FirePro W9100, FirePro S9100, FirePro S9150, FirePro S9170]
    boards:
      FirePro W9100: ["67a0"]
      FirePro W8100: ["67a1"]
      Radeon R9 290X/390X: ["67b0"]
      Radeon R9 290/390: ["67b1"]
      Radeon R9 290X Engineering Sample: ["67b8"]
      Radeon R9 295X2: ["67b9"]
stacks: [rusticl, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_drv.c
kernelParameters: [radeon.cik_support=0, amdgpu.cik_support=1]
