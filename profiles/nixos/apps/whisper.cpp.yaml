version: 1
name: whisper.cpp
stacks: [vulkan, vulkan-25]
packages:
  - attribute: whisper-cpp
    override: { vulkanSupport: true, rocmSupport: false }
otherwise:
  - stacks: [rocm]
    packages:
      - attribute: whisper-cpp
        override: { rocmSupport: true }
    rocmLibraries: true
absent: nixpkgs' build needs Vulkan, or a rocBLAS that is right on the card, and on gfx803 only gpuenv's image has one
