version: 1
gfx: gfx600
title: Tahiti
aliases: [GCN 1, Southern Islands]
example: Radeon HD 7970
family: gfx6
chips:
  - name: tahiti
    aliases: [malta, HD 7900, HD 7800, R9 200]
    pciIds: ["6780", "6784", "6788", "678a", "6790", "6791", "6792", "6798", "6799", "679a", "679b", "679e", "679f"]
    products: [Radeon HD 7970, Radeon HD 7950, Radeon HD 7990, Radeon HD 7870 XT, Radeon HD 8950, Radeon HD 8970,
      Radeon HD 8990, Radeon R9 280, Radeon R9 280X, FirePro W8000, FirePro W9000, FirePro S9000, FirePro S9050,
      FirePro S10000, FirePro D500, FirePro D700]
    boards:
      FirePro W9000: ["6780"]
      FirePro W8000: ["678a"]
      Radeon HD 7970/8970 OEM / R9 280X: ["6798"]
      Radeon HD 7950/8950 OEM / R9 280: ["679a"]
      Radeon HD 7990/8990 OEM: ["679b"]
      Radeon HD 7870 XT: ["679e"]
stacks: [rusticl, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_drv.c
kernelParameters: [radeon.si_support=0, amdgpu.si_support=1]
