version: 1
name: llama.cpp
stacks: [vulkan, vulkan-25]
packages:
  - attribute: llama-cpp
    override: { vulkanSupport: true, rocmSupport: false }
