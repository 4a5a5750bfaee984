version: 1
gfx: gfx601
title: Pitcairn and Cape Verde
aliases: [GCN 1, Southern Islands]
example: Radeon HD 7870
family: gfx6
chips:
  - name: pitcairn
    aliases: [curacao, trinidad, wimbledon, neptune, HD 7800, R9 200]
    pciIds: ["6800", "6801", "6802", "6806", "6808", "6809", "6810", "6811", "6816", "6817", "6818", "6819", "684c"]
    products: [Radeon HD 7870, Radeon HD 7850, Radeon HD 7970M, Radeon HD 8860, Radeon HD 8870, Radeon HD 8970M,
      Radeon R7 265, Radeon R7 370, Radeon R9 270, Radeon R9 270X, Radeon R9 370, Radeon R9 370X, Radeon R9 M290X,
      FirePro W5000, FirePro W7000, FirePro S7000, FirePro D300, FirePro M6000]
    boards:
      Radeon HD 7970M: ["6800"]
      Radeon HD 8970M: ["6801"]
      Radeon R9 M290X: ["6806"]
      FirePro W7000: ["6808"]
      FirePro W5000: ["6809"]
      Radeon R7 370 / R9 270X/370X: ["6810"]
      Radeon R7 370 / R9 270/370 OEM: ["6811"]
      Radeon HD 7870 GHz Edition: ["6818"]
      Radeon HD 7850 / R7 265 / R9 270 1024SP: ["6819"]
  - name: verde
    aliases: [cape verde, venus, heathrow, chelsea, tropo, HD 7700, HD 7700M, HD 7800M, HD 8800M, R7 200, R9 M200X]
    pciIds: ["6820", "6821", "6822", "6823", "6824", "6825", "6826", "6827", "6828", "6829", "682a", "682b", "682c",
      "682d", "682f", "6830", "6831", "6835", "6837", "6838", "6839", "683b", "683d", "683f"]
    products: [Radeon HD 7770, Radeon HD 7750, Radeon HD 7730, Radeon HD 8730, Radeon HD 8740, Radeon HD 8760,
      Radeon HD 7730M, Radeon HD 7750M, Radeon HD 7770M, Radeon HD 7850M, Radeon HD 7870M, Radeon HD 8830M,
      Radeon HD 8850M, Radeon HD 8870M, Radeon HD 8890M, Radeon R7 250, Radeon R7 250E, Radeon R7 250X, Radeon R7 450,
      Radeon R7 M380, Radeon R7 M465X, Radeon R9 255, Radeon R9 M265X, Radeon R9 M270X, Radeon R9 M275X, Radeon R9 M360,
      Radeon R9 M370X, Radeon R9 M375, Radeon R9 M375X, Radeon E8860, FirePro W600, FirePro W4100, FirePro M4000,
      FirePro M5100]
    boards:
      Radeon HD 8890M / R9 M275X/M375X: ["6820"]
      Radeon HD 8870M / R9 M270X/M370X: ["6821"]
      Radeon E8860: ["6822"]
      Radeon HD 8850M / R9 M265X: ["6823"]
      Radeon HD 7870M: ["6825"]
      Radeon HD 7700M Series: ["6826"]
      Radeon HD 7850M/8850M: ["6827"]
      FirePro W600: ["6828"]
      Radeon HD 8830M / R7 250 / R7 M465X: ["682b"]
      FirePro W4100: ["682c"]
      FirePro M4000: ["682d"]
      Radeon HD 7730M: ["682f"]
      Radeon R9 255 OEM: ["6835"]
      Radeon HD 7730/8730: ["6837"]
      Radeon HD 7770/8760 / R7 250X: ["683d"]
      Radeon HD 7750/8740 / R7 250E: ["683f"]
stacks: [rusticl, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_drv.c
kernelParameters: [radeon.si_support=0, amdgpu.si_support=1]
