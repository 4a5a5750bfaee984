version: 1
gfx: gfx1103
title: Phoenix and Hawk Point
aliases: [RDNA 3]
example: Radeon 780M
family: gfx11
chips:
  - name: phoenix
    aliases: [phoenix1, phoenix3, hawk point, hawkpoint1, gfx1103_r1]
    integrated: true
    pciIds: ["15bf", "164f", "1900"]
    products: [Radeon 780M, Radeon 760M, Radeon 740M, Ryzen 5 8600G, Ryzen 5 7640U, Ryzen 5 7640HS, Ryzen 5 8640U,
      Ryzen 5 8645HS, Ryzen 7 8700G, Ryzen 7 7840U, Ryzen 7 7840HS, Ryzen 7 8840U, Ryzen 7 8840HS, Ryzen 7 8845HS,
      Ryzen 9 7940HS, Ryzen 9 8945HS, Ryzen Z1 Extreme]
    boards:
      Radeon 740M / 760M / 780M: ["15bf"]
      Radeon 780M: ["15bf:00", "15bf:02", "15bf:06", "15bf:c1", "15bf:c2", "15bf:c4", "15bf:c6", "15bf:c7", "15bf:c9",
        "15bf:cf", "15bf:d0", "15bf:d1", "15bf:d2", "15bf:d3", "15bf:d4", "15bf:d7", "15bf:d9", "15bf:da", "15bf:dd",
        "1900:01", "1900:03", "1900:05", "1900:06", "1900:b0", "1900:b1", "1900:b2", "1900:b3", "1900:b4", "1900:b5",
        "1900:b6", "1900:b9", "1900:ba", "1900:bb", "1900:c0", "1900:c2", "1900:c4", "1900:c5", "1900:c7", "1900:c9",
        "1900:cb", "1900:cc", "1900:ce", "1900:d0", "1900:d2", "1900:d4", "1900:d5", "1900:d7", "1900:d9", "1900:db",
        "1900:dc", "1900:de", "1900:f0", "1900:f1", "1900:f2"]
      Radeon 760M: ["15bf:01", "15bf:03", "15bf:05", "15bf:c3", "15bf:c8", "15bf:cb", "15bf:cd", "15bf:d5", "15bf:d6",
        "15bf:db", "15bf:dc", "15bf:df", "15bf:f0", "1900:02", "1900:04", "1900:07", "1900:b7", "1900:b8", "1900:c1",
        "1900:c3", "1900:c6", "1900:c8", "1900:ca", "1900:cd", "1900:cf", "1900:d1", "1900:d3", "1900:d6", "1900:d8",
        "1900:da", "1900:dd", "1900:df"]
      Radeon 740M: ["15bf:07", "15bf:08", "15bf:c5", "15bf:ca", "15bf:cc", "15bf:ce", "15bf:d8", "15bf:de"]
      Radeon Graphics (Phoenix): ["164f"]
      Radeon 760M / 780M: ["1900"]
  - name: phoenix2
    aliases: [phoenix4, hawkpoint2, gfx1103_r2]
    integrated: true
    pciIds: ["15c8", "1901"]
    products: [Radeon 740M, Ryzen 3 8300G, Ryzen 5 8500G, Ryzen 5 7540U, Ryzen 5 8540U, Ryzen Z1]
    boards:
      Radeon 740M: ["15c8", "1901"]
stacks: [rusticl, rocm, rocm-5, vulkan, vulkan-25]
