version: 1
name: llama.cpp
stacks: [vulkan, vulkan-25]
packages:
  - attribute: llama-cpp
    override: { vulkanSupport: true, rocmSupport: false }
otherwise:
  - stacks: [rocm]
    packages:
      - attribute: llama-cpp
        override: { rocmSupport: true }
    rocmLibraries: true
absent: nixpkgs' build needs Vulkan, or a rocBLAS that is right on the card, and on gfx803 only gpuenv's image has one
