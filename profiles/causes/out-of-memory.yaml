version: 1
id: out-of-memory
title: The work needs more memory than the card can give
sources:
  - https://github.com/ollama/ollama/blob/v0.13.0/ml/backend/ggml/ggml/src/ggml-vulkan/ggml-vulkan.cpp
  - https://github.com/ollama/ollama/blob/v0.13.0/ml/backend/ggml/ggml/src/ggml-cuda/ggml-cuda.cu
  - https://github.com/ollama/ollama/blob/v0.13.0/llm/server.go
  - https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_cs.c
signs:
  - rank: 69
    any:
      - '\b(?:HIP|ROCm|CUDA|GPU)(?: error)?:? out of memory|OutOfMemoryError: (?:HIP|CUDA|Allocation on device)'
      - 'hipError(?:OutOfMemory|MemoryAllocation)|HIP_ERROR_OutOfMemory|(?:hip|cuda)Malloc\w*.{0,40}out of memory'
      - '(?:\b(?:HIP|ROCm|CUDA|GPU|VRAM|Vulkan|OpenCL)\b|MIOpen|amdgpu).{0,200}(?:: out of (?:device )?memory|is out of memory)'
      - '(?:out of|not enough|insufficient) (?:free )?(?:GPU memory|VRAM|video memory|device memory)|miopenStatusAllocFailed'
      - '(?:HIP|CU|ROC)BLAS_STATUS_(?:ALLOC_FAILED|MEMORY_ERROR)'
      - 'OUT_OF_DEVICE_MEMORY|OutOfDeviceMemory|vkAllocateMemory failed|Device memory allocation of size \d+ failed'
      - '(?:failed|unable) to allocate (?:ROCm|Vulkan|CUDA|OpenCL)\d* buffer'
      - 'Not enough memory for command submission|amdgpu: Failed to allocate a buffer'
      - '\bcl(?:Enqueue\w+|CreateBuffer)\W{1,4}(?:failed\W{1,3})?-4\b|MEM_OBJECT_ALLOCATION_FAILURE|Not enough allocatable device memory'
      - 'OOM when allocating tensor|Allocator \(GPU_\d+_bfc\) ran out of memory|RESOURCE_EXHAUSTED: Out of memory'
      - 'model requires more (?:system )?memory \(|model request too large for system'
      - 'System is out of GPU(?: and shared host)? memory|Out of memory in hip\w+|not enough GPU video memory'
      - 'HSA_STATUS_ERROR_OUT_OF_RESOURCES.{0,300}Available Free mem ?: \d{1,2} MB'
    # ggml and ComfyUI go on with less.
    harmlessWith: ['retrying with tiled|retrying without pipeline parallelism']
  # ggml takes ordinary memory in place of pinned, and goes on.
  - rank: 38
    severity: warning
    any: ['Failed to allocate (?:[\d.]+ MiB of )?pinned memory', 'Ran out of memory when regular VAE']
  # ROCm's OpenCL gives this code for any queue that it cannot make.
  - rank: 41
    guess: true
    any: [{ fact: no-queue }]
  - rank: 41
    guess: true
    any: ['out of memory|std::bad_alloc|Cannot allocate memory']
    with: [{ fact: gpu-works }]
fix:
  - say: "Ask for less: a smaller model or quantisation, a shorter context, a smaller batch or image."
  - say: "Keep some layers on the processor, with llama.cpp's -ngl or ollama's num_gpu."
    when: 'ggml|llama'
  - say: "PyTorch can hold memory in pieces too small to use. This lets them grow:"
    when: 'torch'
    run: export PYTORCH_HIP_ALLOC_CONF=expandable_segments:True
  - say: A processor's own GPU takes its memory from the system's. The firmware's UMA size and the kernel's ttm.pages_limit set how much.
    exceptCards: { discrete: true }
  - say: "Other programs may hold some. This prints the bytes in use and in all:"
    run: grep -H . /sys/class/drm/card*/device/mem_info_vram_{used,total}
