version: 1
name: comfyui
aliases: [comfy]
summary: Image generation; it needs PyTorch on ROCm
# The wheels' targets are PYTORCH_ROCM_ARCH in PyTorch's .ci/docker/manywheel/build.sh.
notInstalled:
  - families: [gfx6, gfx7]
    targets: [gfx801, gfx802, gfx810]
    fact: ComfyUI needs PyTorch on ROCm, and ROCm does not work on this card
    nearest: &vulkan >-
      --with stable-diffusion.cpp draws pictures with the same checkpoints, through Vulkan; for a Python script, there
      is --with pytorch --pip diffusers
  - targets: [gfx803]
    fact: >-
      ComfyUI needs PyTorch on ROCm, whose wheels hold no code for Polaris or Fiji. Owners rebuild PyTorch and rocBLAS
      for it, which takes hours and about 100 GB
    source: https://github.com/robertrosenbusch/gfx803_rocm
    nearest: *vulkan
  - families: [cdna]
    fact: &built ComfyUI needs PyTorch on ROCm, whose wheels are built for this target, though not in every release
    source: &targets https://github.com/pytorch/pytorch/blob/main/.ci/docker/manywheel/build.sh
    nearest: install ComfyUI with those wheels, as its README says; --need hip checks that ROCm works on the card
  - targets: [gfx900, gfx906, gfx1030, gfx1100, gfx1101, gfx1102, gfx1150, gfx1151, gfx1200, gfx1201]
    fact: *built
    source: *targets
    nearest: >-
      install ComfyUI with those wheels, as its README says; --with stable-diffusion.cpp draws pictures with the
      same checkpoints, through Vulkan
  - targets: [gfx1031, gfx1032, gfx1034]
    fact: ComfyUI needs PyTorch on ROCm, whose wheels hold no code for this target; it suggests running their gfx1030 code
    source: https://github.com/comfyanonymous/ComfyUI#for-amd-cards-not-officially-supported-by-rocm
    nearest: >-
      install ComfyUI as its README says, with HSA_OVERRIDE_GFX_VERSION=10.3.0; --with stable-diffusion.cpp draws
      pictures with the same checkpoints, through Vulkan
  - fact: ComfyUI needs PyTorch on ROCm, whose wheels hold no code for this target
    source: *targets
    nearest: *vulkan
