version: 1
gfx: gfx704
title: Bonaire
aliases: [GCN 2, Sea Islands]
example: Radeon R7 260X
family: gfx7
chips:
  - name: bonaire
    aliases: [saturn, tobago, HD 7700, R7 200, R9 M200X]
    pciIds: ["6640", "6641", "6646", "6647", "6649", "664d", "6650", "6651", "6658", "665c", "665d", "665f"]
    products: [Radeon R7 260X, Radeon R7 260, Radeon R7 360, Radeon HD 7790, Radeon HD 8770, Radeon HD 8930M,
      Radeon HD 8950, Radeon R9 260, Radeon R9 360, Radeon R9 M270X, Radeon R9 M280X, Radeon R9 M380, Radeon R9 M385,
      Radeon R9 M470X, FirePro W4300, FirePro W5100, FirePro W6150M, FirePro M6100]
    boards:
      FirePro M6100: ["6640"]
      Radeon HD 8930M: ["6641"]
      Radeon R9 M280X / FirePro W6150M: ["6646"]
      Radeon R9 M270X/M280X: ["6647"]
      FirePro W5100: ["6649"]
      FirePro W5100 / Barco MXRT-5600: ["664d"]
      Radeon R7 260X/360: ["6658"]
      Radeon HD 7790/8770 / R7 360 / R9 260/360 OEM: ["665c"]
      Radeon R7 200 Series: ["665d"]
      Radeon R7 360 / R9 360 OEM: ["665f"]
stacks: [rusticl, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_drv.c
kernelParameters: [radeon.cik_support=0, amdgpu.cik_support=1]
