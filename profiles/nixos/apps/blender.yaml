version: 1
name: blender
stacks: [rocm]
families: [gfx10.1, gfx10.3, gfx11, gfx12]
packages:
  - attribute: blender
    override: { rocmSupport: true }
    formerly: { rocmSupport: hipSupport }
hip: true
absent: nixpkgs' Blender is from after 3.0, whose Cycles has no OpenCL and uses only RDNA cards
