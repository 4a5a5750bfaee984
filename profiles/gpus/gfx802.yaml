version: 1
gfx: gfx802
title: Tonga and Iceland
aliases: [GCN 3, Volcanic Islands]
example: Radeon R9 380
family: gfx8
chips:
  - name: tonga
    aliases: [antigua, amethyst, gfx805, R9 200]
    pciIds: ["6920", "6921", "6928", "6929", "692b", "692f", "6930", "6938", "6939", "693b"]
    products: [Radeon R9 380, Radeon R9 380X, Radeon R9 285, Radeon R9 M295X, Radeon R9 M390X, Radeon R9 M395,
      Radeon R9 M395X, FirePro W7100, FirePro S7100X, FirePro S7150, FirePro S7150V]
    boards:
      Radeon R9 M395/ M395X Mac Edition: ["6920"]
      Radeon R9 M295X / M390X: ["6921"]
      FirePro S7150: ["6929"]
      FirePro W7100: ["692b"]
      FirePro S7150V: ["692f"]
      Radeon R9 380 4GB: ["6930"]
      Radeon R9 380X / R9 M295X: ["6938"]
      Radeon R9 285/380: ["6939"]
      FirePro W7100 / Barco MXRT-7600: ["693b"]
  - name: iceland
    aliases: [topaz, meso]
    pciIds: ["6900", "6901", "6902", "6903", "6907"]
    products: [Radeon R7 M260, Radeon R7 M265, Radeon R7 M340, Radeon R7 M360, Radeon R7 M440, Radeon R7 M445,
      Radeon R5 M255, Radeon R5 M315, Radeon R5 M445, Radeon R5 M465, Radeon 530, Radeon 535, Radeon 620, Radeon 625]
    boards:
      Radeon R7 M260/M265 / M340/M360 / M440/M445 / 530/535 / 620/625 Mobile: ["6900"]
      Radeon R5 M255: ["6901"]
      Radeon R5 M315: ["6907"]
stacks: [rusticl, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdkfd/kfd_device.c
needsPcieAtomics: true
