version: 1
gfx: gfx1036
title: Raphael and Mendocino
aliases: [RDNA 2]
example: Radeon 610M
family: gfx10.3
chips:
  - name: raphael_mendocino
    aliases: [raphael, mendocino, granite ridge, dragon range, gfx1037]
    integrated: true
    pciIds: ["13c0", "1506", "164e"]
    products: [Radeon 610M, Ryzen 3 7320U, Ryzen 5 7520U, Ryzen 5 7600X, Ryzen 5 9600X, Ryzen 7 7700X, Ryzen 7 7800X3D,
      Ryzen 7 9700X, Ryzen 7 9800X3D, Ryzen 9 7900X, Ryzen 9 7950X, Ryzen 9 7950X3D, Ryzen 9 7945HX, Ryzen 9 9900X,
      Ryzen 9 9950X, Ryzen 9 9950X3D]
    boards:
      Radeon 610M: ["13c0", "1506", "164e"]
stacks: [rusticl, rocm, rocm-5, vulkan, vulkan-25]
quirks:
  - summary: >-
      HSA_OVERRIDE_GFX_VERSION=10.3.0 runs gfx1036 as gfx1030, which has the same instructions, because ROCm's prebuilt
      libraries (rocBLAS, for one) have code for gfx1030 only
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
    env: { HSA_OVERRIDE_GFX_VERSION: "10.3.0" }
    runsAs: gfx1030
