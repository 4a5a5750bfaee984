version: 1
name: ROCm program log
recognise:
  - '\b(?:HIP|ROCm|rocBLAS|MIOpen) error|\bhipError[A-Z]|HSA_STATUS_ERROR|by GPU node-\d'
  - 'ggml_(?:cuda_init|init_cublas|vulkan):|source=(?:amd|amd_linux|gpu|types)\.go'
  - 'AMD arch: gfx|Device: cuda:\d AMD|\b(?:llm_)?load_tensors: '
  - 'Torch is not able to use GPU|ROCm System Management Interface'
facts:
  gpu-works:
    - 'ggml_\w+: found [1-9]\d* (?:ROCm|Vulkan) devices'
    - 'inference compute.{0,120}library=(?:rocm|vulkan)'
    - 'Device: cuda:\d (?:AMD|Radeon)|offloaded [1-9]\d*/\d+ layers to GPU'
    - 'Created (?:TensorFlow )?device .{0,120}name: (?:AMD|Radeon|Vega|Navi)'
  torch-finds-no-gpu: ['Torch is not able to use GPU|cuda\.is_available\(\)\W{0,8}(?:is |returns )?False|CUDA available\W{1,3}False']
  rocm-finds-no-gpu:
    - 'hipErrorNoDevice|HIP_ERROR_NoDevice|no ROCm-capable device is detected|No HIP GPUs are available'
    - { fact: torch-finds-no-gpu }
    - 'Could not initialize Tensile host: No devices found|hipInit\(\): 10[01]\b'
  gpu-hang: ['HW Exception by GPU node.{0,80}GPU Hang', 'context (?:is|was) lost|ErrorDeviceLost|ERROR_DEVICE_LOST|DeviceLostError|device lost on Vulkan|vk(?:QueueSubmit|WaitForFences) failed -4\b', 'hung: no answer within']
  gpu-fault: ['Memory access fault by GPU', 'HSA_STATUS_ERROR_MEMORY_(?:APERTURE_VIOLATION|FAULT)', 'hipErrorIllegalAddress|(?:HIP|ROCm) error.{0,20}illegal memory access|Illegal address in hip']
  crash: ['Segmentation fault|segfault at|SIGSEGV|core dumped|general protection fault']
  failure: ['no compatible (?:amdgpu devices detected|GPUs were discovered)|Torch is not able to use GPU']
  gpu-error:
    - '\b(?:HIP|ROCm|rocBLAS|MIOpen) error|\bhipError(?!NotReady|NotFound)[A-Z]\w+|HSA_STATUS_ERROR'
    - 'invalid device function|Unable to find code object'
  card:
    - 'GPU arch ?: ?(?<gfx>gfx[0-9a-f]{3,4})'
    - '(?:gpu_type=|gfx_target=|compute=|gcnArchName[=: ]{1,2}.?|AMDGPU version ?: ?|GPU ISA: |AMD arch: |amdgpu too old |Unsupported HSA device )(?<gfx>gfx[0-9a-f]{3,4})'
    - 'amdgcn-amd-amdhsa--(?<gfx>gfx[0-9a-f]{3,4})\S{0,30} - \[(?:Not )?Found\]'
    - '/(?<gfx>gfx[0-9a-f]{3,4})-amdgcn-mesa'
    - '/(?<chip>[a-z]+\d*)-amdgcn-'
  override:
    - { fact: variable, like: '^HSA_OVERRIDE_GFX_VERSION=' }
    - 'HSA_OVERRIDE_GFX_VERSION["'']?(?:=|: ?)["'']?(?<version>(?:gfx)?\d[\w.]{0,15})'
  # Quote marks that no shell has taken off: escaped in a log, in ollama's map of variables, or in a Compose list.
  override-malformed:
    - 'HSA_OVERRIDE_GFX_VERSION[=:]"?\\+["'']\d|HSA_OVERRIDE_GFX_VERSION=(?:"''|''")\d'
    - '(?:map\[|\w: )HSA_OVERRIDE_GFX_VERSION:["'']\d|^- HSA_OVERRIDE_GFX_VERSION=["'']\d'
  device-in-use: ['current device: (?<index>\d+)', 'using device (?:ROCm|Vulkan)?(?<index>\d+) \(.{0,80} as main device']
