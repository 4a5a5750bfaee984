version: 1
gfx: gfx602
title: Oland and Hainan
aliases: [GCN 1, Southern Islands]
example: Radeon R7 240
family: gfx6
chips:
  - name: oland
    aliases: [mars, opal, R7 200, HD 8500M, HD 8600, HD 8700M]
    pciIds: ["6600", "6601", "6602", "6603", "6604", "6605", "6606", "6607", "6608", "6609", "6610", "6611", "6613",
      "6617", "6620", "6621", "6623", "6631"]
    products: [Radeon HD 8570, Radeon HD 8670, Radeon HD 8530M, Radeon HD 8670A, Radeon HD 8670M, Radeon HD 8730M,
      Radeon HD 8750M, Radeon HD 8790M, Radeon R5 240, Radeon R5 330, Radeon R5 340, Radeon R5 340X, Radeon R5 430,
      Radeon R5 M240, Radeon R7 240, Radeon R7 250, Radeon R7 340, Radeon R7 350, Radeon R7 350X, Radeon R7 430,
      Radeon R7 M260, Radeon R7 M260X, Radeon R7 M265, Radeon R7 M340, Radeon R7 M350, Radeon R7 M365X, Radeon R7 M370,
      Radeon R7 M465, Radeon 520, FirePro W2100]
    boards:
      Radeon HD 8670A/8670M/8750M / R7 M370: ["6600"]
      Radeon HD 8730M: ["6601"]
      Radeon R7 M265/M365X/M465: ["6604"]
      Radeon R7 M260X: ["6605"]
      Radeon HD 8790M: ["6606"]
      Radeon HD 8530M / R5 M240: ["6607"]
      FirePro W2100: ["6608"]
      FirePro W2100 / Barco MXRT 2600: ["6609"]
      Radeon HD 8670 / R5 340X OEM / R7 250/350/350X OEM: ["6610"]
      Radeon HD 8570 / R5 430 OEM / R7 240/340/430 / Radeon 520 OEM: ["6611"]
      Radeon R7 240/340 / Radeon 520: ["6613"]
      Radeon R7 240: ["6617"]
  - name: hainan
    aliases: [sun, jet, exo, HD 8500M, HD 8600M, R5 M200]
    pciIds: ["6660", "6663", "6664", "6665", "6666", "6667", "666f"]
    products: [Radeon HD 8550M, Radeon HD 8570A, Radeon HD 8570M, Radeon HD 8670A, Radeon HD 8670M, Radeon HD 8690M,
      Radeon R5 M230, Radeon R5 M240, Radeon R5 M320, Radeon R5 M330, Radeon R5 M335, Radeon R5 M430, Radeon R5 M435,
      Radeon R7 M260DX, Radeon 520, Radeon 610]
    boards:
      Radeon HD 8670A/8670M/8690M / R5 M330 / M430 / Radeon 520 Mobile: ["6660"]
      Radeon HD 8570A/8570M: ["6663"]
      Radeon R5 M240: ["6664"]
      Radeon R5 M230 / R7 M260DX / Radeon 520/610 Mobile: ["6665"]
      Radeon R5 M230: ["6667"]
      Radeon HD 8550M / R5 M230: ["666f"]
stacks: [rusticl, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_drv.c
kernelParameters: [radeon.si_support=0, amdgpu.si_support=1]
