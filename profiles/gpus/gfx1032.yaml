version: 1
gfx: gfx1032
title: Navi 23
aliases: [RDNA 2, Navi]
example: Radeon RX 6600
family: gfx10.3
chips:
  - name: navi23
    aliases: [dimgrey cavefish]
    pciIds: ["73e0", "73e1", "73e2", "73e3", "73e8", "73e9", "73ea", "73eb", "73ec", "73ed", "73ef", "73ff"]
    products: [Radeon RX 6600, Radeon RX 6600 XT, Radeon RX 6650 XT, Radeon RX 6600M, Radeon RX 6600S, Radeon RX 6650M,
      Radeon RX 6650M XT, Radeon RX 6700S, Radeon RX 6800S, Radeon RX 6750 GRE 10GB, Radeon Pro W6600,
      Radeon Pro W6600M, Radeon Pro W6600X]
    boards:
      Radeon RX 6600M: ["73e0", "73ff:c3"]
      Radeon Pro W6600M: ["73e1"]
      Radeon Pro W6600: ["73e3"]
      Radeon RX 6650 XT / 6700S / 6800S: ["73ef"]
      Radeon RX 6800S: ["73ef:c0"]
      Radeon RX 6650 XT: ["73ef:c1"]
      Radeon RX 6700S: ["73ef:c2"]
      Radeon RX 6650M: ["73ef:c3"]
      Radeon RX 6650M XT: ["73ef:c4"]
      Radeon RX 6600/6600 XT/6600M: ["73ff"]
      Radeon RX 6600 XT: ["73ff:c1"]
      Radeon RX 6600: ["73ff:c7"]
      Radeon RX 6600S: ["73ff:cb"]
      Radeon RX 6750 GRE 10GB: ["73ff:df"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
quirks:
  - summary: >-
      HSA_OVERRIDE_GFX_VERSION=10.3.0 runs gfx1032 as gfx1030, which has the same instructions, because ROCm's prebuilt
      libraries (rocBLAS, for one) have code for gfx1030 only
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
    env: { HSA_OVERRIDE_GFX_VERSION: "10.3.0" }
    runsAs: gfx1030
