version: 1
gfx: gfx700
title: Kaveri
aliases: [GCN 2, Sea Islands, R4, R5, R6, R7]
example: A10-7850K
family: gfx7
chips:
  - name: kaveri
    aliases: [spectre, spooky]
    integrated: true
    pciIds: ["1304", "1305", "1306", "1307", "1309", "130a", "130b", "130c", "130d", "130e", "130f", "1310", "1311",
      "1312", "1313", "1315", "1316", "1317", "1318", "131b", "131c", "131d"]
    products: [A10-7850K, A10-7700K, A10-7800, A10-7860K, A10-7870K, A10-7890K, A8-7600, A8-7650K, A6-7400K, A10-7300,
      A10-7400P, A8-7100, FX-7500, FX-7600P]
stacks: [rusticl, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_drv.c
kernelParameters: [radeon.cik_support=0, amdgpu.cik_support=1]
