version: 1
gfx: gfx801
title: Carrizo
aliases: [GCN 3, Volcanic Islands, R5, R6, R7]
example: A12-9800
family: gfx8
chips:
  - name: carrizo
    aliases: [wani, bristol ridge]
    integrated: true
    pciIds: ["9870", "9874", "9875", "9876", "9877"]
    products: [A12-9800, A10-9700, A8-9600, A6-9500, A12-9700P, A12-9720P, A10-9600P, A10-8700P, A8-8600P, FX-8800P,
      FX-9800P]
    boards:
      Radeon Graphics (Wani): ["9874"]
stacks: [rusticl, clover, vulkan, vulkan-25]
