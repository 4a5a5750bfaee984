version: 1
gfx: gfx703
title: Kabini and Mullins
aliases: [GCN 2, Sea Islands, R2, R3, R4, R5, R6]
example: Radeon HD 8400
family: gfx7
chips:
  - name: kabini
    aliases: [mullins, kalindi, temash, beema, gfx705, HD 8200]
    integrated: true
    pciIds: ["9830", "9831", "9832", "9833", "9834", "9835", "9836", "9837", "9838", "9839", "983a", "983b", "983c",
      "983d", "983e", "983f", "9850", "9851", "9852", "9853", "9854", "9855", "9856", "9857", "9858", "9859", "985a",
      "985b", "985c", "985d", "985e", "985f"]
    products: [Radeon HD 8400, Radeon HD 8400E, Radeon HD 8180, Radeon HD 8210, Radeon HD 8210E, Radeon HD 8240,
      Radeon HD 8250, Radeon HD 8280, Radeon HD 8280E, Radeon HD 8280G, Radeon HD 8310E, Radeon HD 8330,
      Radeon HD 8330E, Athlon 5350, A4-5000, A6-5200, A6-6310, A8-6410, A8-7410, E1-2100, E2-3800]
    boards:
      Radeon HD 8400 / R3 Series: ["9830"]
      Radeon HD 8400E: ["9831"]
      Radeon HD 8330: ["9832"]
      Radeon HD 8330E: ["9833"]
      Radeon HD 8210: ["9834"]
      Radeon HD 8310E: ["9835"]
      Radeon HD 8280 / R3 Series: ["9836"]
      Radeon HD 8280E: ["9837"]
      Radeon HD 8240 / R3 Series: ["9838"]
      Radeon HD 8180: ["9839"]
      Radeon HD 8250/8280G: ["983d"]
stacks: [rusticl, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_drv.c
kernelParameters: [radeon.cik_support=0, amdgpu.cik_support=1]
