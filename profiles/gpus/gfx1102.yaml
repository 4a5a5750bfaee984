version: 1
gfx: gfx1102
title: Navi 33
aliases: [RDNA 3, Navi]
example: Radeon RX 7600
family: gfx11
chips:
  - name: navi33
    aliases: [hotpink bonefish]
    pciIds: ["73f0", "7480", "7481", "7483", "7487", "7489", "748b", "7499", "749f"]
    products: [Radeon RX 7600, Radeon RX 7600 XT, Radeon RX 7650 GRE, Radeon RX 7300, Radeon RX 7400, Radeon RX 7500,
      Radeon RX 7600M, Radeon RX 7600M XT, Radeon RX 7600S, Radeon RX 7700S, Radeon Pro W7400, Radeon Pro W7500,
      Radeon Pro W7600, Steam Machine]
    boards:
      Radeon RX 7600M XT: ["73f0", "7480:c7"]
      Radeon RX 7600/7600 XT/7600M XT/7600S/7700S / PRO W7600: ["7480"]
      Radeon Pro W7600: ["7480:00"]
      Radeon RX 7600 XT: ["7480:c0"]
      Radeon RX 7700S: ["7480:c1"]
      Radeon RX 7650 GRE: ["7480:c2"]
      Radeon RX 7600S: ["7480:c3"]
      Radeon RX 7600: ["7480:cf"]
      Steam Machine: ["7481"]
      Radeon RX 7600M/7600M XT: ["7483"]
      Radeon RX 7600M: ["7483:cf"]
      Radeon Pro W7500: ["7489"]
      Radeon RX 7400/7300/Pro W7400: ["7499"]
      Radeon Pro W7400: ["7499:00"]
      Radeon RX 7400: ["7499:c0"]
      Radeon RX 7300: ["7499:c1"]
      Radeon RX 7500: ["749f"]
stacks: [rocm, rusticl, rocm-5, vulkan, vulkan-25]
