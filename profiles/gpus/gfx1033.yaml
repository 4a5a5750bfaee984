version: 1
gfx: gfx1033
title: Van Gogh
aliases: [RDNA 2]
example: Steam Deck
family: gfx10.3
chips:
  - name: vangogh
    aliases: [sephiroth, aerith]
    integrated: true
    pciIds: ["1435", "163f"]
    products: [Steam Deck, Custom GPU 0405, Custom GPU 0932]
    boards:
      Custom GPU 0405: ["1435", "163f"]
stacks: [rusticl, vulkan, vulkan-25]
