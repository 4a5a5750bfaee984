version: 1
name: blender
stacks: []
absent: nixpkgs has only a Blender from after 3.0, whose Cycles has no OpenCL
