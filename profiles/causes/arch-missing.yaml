version: 1
id: arch-missing
title: The program or library has no code built for this card's target
sources:
  - https://github.com/ROCm/rocBLAS/blob/develop/library/src/tensile_host.cpp
  - https://github.com/ollama/ollama/blob/v0.6.0/discover/amd_linux.go
  - https://github.com/ollama/ollama/blob/main/discover/amd.go
  - https://github.com/ROCm/legacy-rocm-build/issues/3401
signs:
  - rank: 71
    any:
      - '(?<!blaslt.{0,12})(?:Cannot read|Could not load).{0,300}TensileLibrary.{0,100}GPU arch ?: ?(?<gfx>gfx[0-9a-f]{3,4})'
      - '(?<!blaslt.{0,12})(?:Cannot read|Could not load) .{0,300}TensileLibrary'
      - '(?<!rocblaslt.{0,300})TensileLibrary\S{0,60}: Illegal seek'
      - 'rocBLAS warning: No paths matched|Could not initialize Tensile library|List of available TensileLibrary Files'
      - 'HIP binary kernel for this graphics card.{0,60}not found|\bInvalidDeviceFunction\b'
      - 'amdgcn-amd-amdhsa--(?<gfx>gfx[0-9a-f]{3,4})\S{0,30} - \[Not Found\]'
      - 'hipErrorNoBinaryForGpu|HIP_ERROR_NoBinaryForGpu|hipErrorInvalidDeviceFunction|hipErrorInvalidKernelFile|hipErrorInvalidImage'
      - 'Unable to find code object for all current devices'
      - '(?:HIP|ROCm|CUDA|hipError_t).{0,300}(?:invalid device function|no kernel image is available|device kernel image is invalid|invalid kernel file)'
      - 'No compatible code objects found for:? ?(?<gfx>gfx[0-9a-f]{3,4})?'
      - 'No device code available for (?:function|agent)'
      - 'Cannot find CO in the bundle.{0,200}ISA'
      - 'has no device code compatible with HIP arch'
      - 'HSA_STATUS_ERROR_INVALID_CODE_OBJECT|HSA_STATUS_ERROR_INVALID_ISA_NAME'
    unless: ['NVIDIA|GeForce|\bsm_\d\d\b|TORCH_USE_CUDA_DSA']
  # PyTorch adds advice about CUDA to HIP's errors.
  - rank: 71
    any:
      - 'hipErrorNoBinaryForGpu|(?:HIP|ROCm) error: (?:invalid device function|no kernel image)|rocBLAS error.{0,300}TensileLibrary'
  - rank: 66
    any:
      - 'amdgpu is not supported.{0,300}gpu_type=(?<gfx>gfx[0-9a-f]{3,4})'
      - 'amdgpu (?:\[\d+\] )?(?:(?<gfx>gfx[0-9a-f]{3,4}) )?is not supported'
      - 'Ignoring visible gpu device.{0,200}AMDGPU version ?: ?(?<gfx>gfx[0-9a-f]{3,4})'
      - 'no rocblas support for gfx target(?:.{0,200}gfx_target=(?<gfx>gfx[0-9a-f]{3,4}))?'
      - 'Unsupported HSA device (?<gfx>gfx(?:9[0-9a-f]{2}|1\d{3}))'
      - 'unsupported AMDGPU version ?: ?(?<gfx>gfx[0-9a-f]{3,4})'
      - "(?:unsupported|invalid|unknown) (?:HIP |AMD ?)?(?:gpu architecture|target(?: ID)?|offload arch\\w*|GPU arch\\w*):? '?(?<gfx>gfx[0-9a-f]{3,4})"
      - "'(?<gfx>gfx[0-9a-f]{3,4})' is not a recognized processor"
    harmlessWith: ['inference compute.{0,120}library=(?:rocm|vulkan)', 'Created (?:TensorFlow )?device .?/\S{0,60}GPU', { fact: rocm-device }]
  - rank: 38
    guess: true
    any: ['HSA_STATUS_ERROR_INVALID_ISA\b', '(?:HIP|ROCm|CUDA) error: shared object initialization failed|hipErrorSharedObjectInitFailed', 'hip::FatBinaryInfo::|hip::DeviceFunc\*.{0,400}Assertion|hip_code_object.{0,80}Cannot find the function']
  # Since 0.12.5 ollama starts rocBLAS on each card, and drops one on which that crashes or hangs.
  - rank: 38
    guess: true
    check: OLLAMA_DEBUG=2 AMD_LOG_LEVEL=3 gpuenv doctor -- ollama serve
    any: ['filtering device which didn.t fully initialize.{0,300}ROCm', 'failure during (?:llama-server )?GPU discovery.{0,300}rocm']
    unless: ['inference compute.{0,120}library=(?:rocm|vulkan)']
fix:
  - say: "This card runs code built for a close relative. Tell ROCm so:"
    run: export HSA_OVERRIDE_GFX_VERSION={{soundOverride}}
  - say: "A service does not see your shell's variables. Under [Service], add Environment=HSA_OVERRIDE_GFX_VERSION={{soundOverride}}:"
    service: true
    run: sudo systemctl edit {{unit}} && sudo systemctl restart {{unit}}
  - say: "Build the program for the card's own target (for PyTorch, with PYTORCH_ROCM_ARCH={{gfx}}):"
    stack: { features: [hip] }
    run: cmake -DAMDGPU_TARGETS={{gfx}} -DGPU_TARGETS={{gfx}} .
  - say: "This environment has a HIP compiler for the card:"
    stack: { features: [hip] }
    run: "{{up}}"
  - say: "Or use the program's Vulkan back end (llama.cpp, ollama), which needs no code built for each card:"
    unless: 'torch|tensorflow'
    stack: { features: [vulkan] }
    run: "{{up}}"
