version: 1
name: dev
stacks: []
absent: in Nix, compilers find headers only in a shell, such as the one that gpuenv generate flake gives to nix develop
