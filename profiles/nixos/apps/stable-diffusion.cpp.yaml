version: 1
name: stable-diffusion.cpp
stacks: [vulkan, vulkan-25]
packages:
  - attribute: stable-diffusion-cpp
    override: { vulkanSupport: true, rocmSupport: false }
otherwise:
  - stacks: [rocm]
    packages:
      - attribute: stable-diffusion-cpp
        override: { rocmSupport: true }
    rocmLibraries: true
absent: nixpkgs' build needs Vulkan, or a rocBLAS that is right on the card, and on gfx803 only gpuenv's image has one
