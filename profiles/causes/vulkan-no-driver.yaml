version: 1
id: vulkan-no-driver
title: The Vulkan loader finds no driver that takes the card
outsideOnly: true
sources:
  - https://github.com/KhronosGroup/Vulkan-Loader/blob/main/loader/loader.c
  - https://github.com/ollama/ollama/blob/v0.13.0/ml/backend/ggml/ggml/src/ggml-vulkan/ggml-vulkan.cpp
signs:
  - rank: 58
    symptom: true
    any:
      - 'CreateInstance: Found no drivers|^Found no drivers!|Failed to detect any valid GPUs'
      - '(?:create\w*Instance\w*|failed with|create (?:a )?(?:Vulkan )?instance).{0,60}(?:INCOMPATIBLE_DRIVER|IncompatibleDriver|(?<![\w.])-9\b)'
      - '^(?:VK_)?ERROR_INCOMPATIBLE_DRIVER$|vk::IncompatibleDriverError|Cannot create Vulkan instance'
      - 'EnumeratePhysicalDevices.{0,40}(?:INITIALIZATION_FAILED|InitializationFailed|failed -3\b)'
      - 'Cannot find a compatible Vulkan installable client driver|vulkaninfo.{0,80}failed with (?:VK_)?ERROR_INITIALIZATION_FAILED'
      - 'ggml_vulkan: (?:Error: )?No devices found|ggml_vulkan: Found 0 Vulkan|\bno (?:suitable |compatible )?vulkan(?:-capable)? (?:device|driver|GPU|adapter)s?\b'
      - '(?:failed to|could not|couldn.t|unable to) create (?:a )?Vulkan instance|Unable to find a GPU! Make sure you have installed'
      - 'libvulkan(?:_radeon)?\.so[.\d]*: cannot open shared object'
    harmlessWith: [{ fact: vulkan-card }]
  # lavapipe is all that the loader has found.
  - rank: 58
    symptom: true
    any: ['deviceName ?= ?llvmpipe|ggml_vulkan: \d = llvmpipe|^\[0 llvmpipe|GPU id ?[:=] ?0 \(llvmpipe']
    unless: [{ fact: vulkan-card }, 'RADV|Intel\(R\)|GeForce']
fix:
  - say: "Install Mesa's Vulkan driver:"
    run:
      debian: sudo apt install mesa-vulkan-drivers libvulkan1
      fedora: sudo dnf install mesa-vulkan-drivers vulkan-loader
      arch: sudo pacman -S vulkan-radeon vulkan-icd-loader
      opensuse: sudo zypper install libvulkan_radeon libvulkan1
      nixos: hardware.graphics.enable = true;
  - say: "If it is there, see that no variable hides it, and that the card's render node is there and open to you:"
    run: unset VK_ICD_FILENAMES VK_DRIVER_FILES; gpuenv doctor
  - say: "Or use an environment that brings the driver:"
    stack: { features: [vulkan] }
    run: "{{up}}"
