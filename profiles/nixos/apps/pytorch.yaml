version: 1
name: pytorch
stacks: []
absent: nixpkgs has no torchvulkan, and its python3Packages.torchWithRocm serves only the cards that ROCm supports
