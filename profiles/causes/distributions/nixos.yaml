version: 1
name: nixos
title: NixOS
ids: [nixos]
recognise: ['\bNixOS\b|/run/opengl-driver|/nix/store/|hardware\.(?:opengl|graphics|amdgpu)\.']
commandLabel: in configuration.nix
labelledLines: '^[\w.{}-]+ = .*;$'
