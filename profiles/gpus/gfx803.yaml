version: 1
gfx: gfx803
title: Polaris
aliases: [Polaris, GCN 4, RX 400, RX 500, Radeon 500, Arctic Islands, GCN 3, Volcanic Islands]
example: Radeon RX 580
family: gfx8
chips:
  - name: polaris10
    aliases: [ellesmere, polaris20, polaris30]
    pciIds: ["67c0", "67c1", "67c2", "67c4", "67c7", "67c8", "67c9", "67ca", "67cc", "67cf", "67d0", "67d4", "67d7",
      "67df", "6fdf"]
    products: [Radeon RX 580, Radeon RX 570, Radeon RX 590, Radeon RX 480, Radeon RX 470, Radeon RX 470D,
      Radeon RX 560 XT, Radeon RX 570X, Radeon RX 580X, Radeon RX 580 2048SP, Radeon RX 590 GME, Radeon Pro 570,
      Radeon Pro 575, Radeon Pro 580, Radeon Pro 580X, Radeon Pro Duo, Radeon Pro WX 5100, Radeon Pro WX 7100,
      Radeon Pro V7300X, Radeon Pro V7350x2, Radeon E9390, Radeon E9550, Radeon E9560, Instinct MI6]
    boards:
      Radeon Pro WX 7100: ["67c0:00", "67c4"]
      Radeon E9550: ["67c0:80"]
      Radeon Pro V7300X / V7350x2: ["67c2", "67d0"]
      Radeon Pro V7350x2: ["67c2:01", "67d0:01"]
      Radeon Pro V7300X: ["67c2:02", "67d0:02"]
      Radeon Pro WX 5100: ["67c7"]
      Radeon Pro WX 7100 / Barco MXRT-8700: ["67d4"]
      Radeon Pro WX 5100 / Barco MXRT-6700: ["67d7"]
      Radeon RX 470/480/570/570X/580/580X/590: ["67df"]
      Radeon Pro 580X: ["67df:c0", "67df:eb"]
      Radeon RX 580: ["67df:c1", "67df:c3", "67df:e7"]
      Radeon RX 570: ["67df:c2", "67df:c6", "67df:ef"]
      Radeon RX 480: ["67df:c4", "67df:c7"]
      Radeon RX 470: ["67df:c5", "67df:cf", "67df:d7", "67df:e0", "67df:ff"]
      Radeon RX 590: ["67df:e1"]
      Radeon RX 580 2048SP / RX 590 GME: ["6fdf"]
      Radeon RX 590 GME: ["6fdf:e7"]
      Radeon RX 580 2048SP: ["6fdf:ef"]
  - name: polaris11
    aliases: [baffin, polaris21]
    pciIds: ["67e0", "67e1", "67e3", "67e7", "67e8", "67e9", "67eb", "67ef", "67ff"]
    products: [Radeon RX 560, Radeon RX 460, Radeon RX 560D, Radeon RX 560X, Radeon RX 550, Radeon RX 550 640SP,
      Radeon Pro 450, Radeon Pro 455, Radeon Pro 460, Radeon Pro 465, Radeon Pro 555, Radeon Pro 555X, Radeon Pro 560,
      Radeon Pro 560X, Radeon Pro WX 4100, Radeon Pro WX 4130, Radeon Pro WX 4150, Radeon Pro WX 4170,
      Radeon Pro V5300X, Radeon E9260]
    boards:
      Radeon Pro WX 4170: ["67e0"]
      Radeon Pro WX 4100: ["67e3"]
      Radeon Pro WX 4130/4150: ["67e8"]
      Radeon E9260: ["67e8:80"]
      Radeon Pro V5300X: ["67eb"]
      Radeon RX 460/560D / Pro 450/455/460/555/555X/560/560X: ["67ef"]
      Radeon RX 460: ["67ef:c1", "67ef:c5", "67ef:cf", "67ef:ff"]
      Radeon RX 560: ["67ef:e0", "67ef:e5", "67ef:e7", "67ff:c1", "67ff:cf", "67ff:ef"]
      Radeon RX 560X: ["67ef:e2"]
      Radeon RX 550 640SP / RX 560/560X: ["67ff"]
      Radeon Pro 465: ["67ff:c0"]
      Radeon RX 550: ["67ff:ff"]
  - name: polaris12
    aliases: [lexa, polaris23, gfx804]
    pciIds: ["6980", "6981", "6985", "6986", "6987", "698f", "6995", "6997", "699f"]
    products: [Radeon RX 550, Radeon RX 540, Radeon RX 540X, Radeon RX 550X, Radeon RX 640, Radeon 540, Radeon 540X,
      Radeon 550, Radeon 550X, Radeon 630, Radeon Pro WX 2100, Radeon Pro WX 3100, Radeon Pro WX 3200, Radeon E9170,
      Radeon E9171]
    boards:
      Radeon Pro WX 3100: ["6980", "6985"]
      Radeon Pro WX 3200: ["6981"]
      Radeon Pro WX 2100: ["6986", "6995", "6997"]
      Radeon 540X/550X/630 / RX 640 / E9171 MCM: ["6987"]
      Radeon 550X: ["6987:c0"]
      Radeon RX 640: ["6987:c1"]
      Radeon 540X: ["6987:c3"]
      Radeon 540: ["6987:c7", "699f:c1", "699f:c9"]
      Radeon PRO WX 3100 / Barco MXRT 4700: ["698f"]
      Radeon 540/540X/550/550X / RX 540X/550/550X: ["699f"]
  - name: vegam
    aliases: [polaris22]
    pciIds: ["694c", "694e", "694f"]
    products: [Radeon RX Vega M GH, Radeon RX Vega M GL, Radeon Pro WX Vega M GL]
    boards:
      Radeon RX Vega M GH: ["694c"]
      Radeon RX Vega M GL: ["694e"]
      Radeon Pro WX Vega M GL: ["694f"]
  - name: fiji
    pciIds: ["7300", "730f"]
    products: [Radeon R9 Fury, Radeon R9 Fury X, Radeon R9 Nano, Radeon Pro Duo, FirePro S9300 x2, Instinct MI8]
    boards:
      Radeon R9 FURY / NANO Series: ["7300"]
      FirePro S9300 x2: ["7300:c1"]
      Radeon R9 Fury: ["7300:c8", "7300:ca", "7300:cb"]
      Radeon Pro Duo: ["7300:c9"]
stacks: [rusticl, rocm-polaris, rocm-5, clover, vulkan, vulkan-25]
# https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdkfd/kfd_device.c
needsPcieAtomics: true
badKernels:
  - from: "6.12"
    below: "6.12.21"
    stacks: [rocm-polaris, rocm-5]
    reason: owners report segmentation faults in ROCm programs, which 6.12.21 ended
    source: https://github.com/likelovewant/ollama-for-amd/issues/78
  - from: "6.13"
    below: "6.14"
    stacks: [rocm-polaris, rocm-5]
    reason: owners report segmentation faults in ROCm programs
    source: https://github.com/likelovewant/ollama-for-amd/issues/78
  - from: "6.14"
    below: "6.15"
    stacks: [rocm-polaris, rocm-5]
    reason: some owners report hangs under ROCm, and others none
    source: https://github.com/ROCm/legacy-rocm-build/issues/4965
  - from: "6.15"
    below: "6.15.8"
    stacks: [rocm-polaris, rocm-5]
    reason: owners report crashes and GPU resets under ROCm, and one reports that 6.15.8 works
    source: https://github.com/robertrosenbusch/gfx803_rocm
