version: 1
id: hipblaslt-unsupported
title: The program calls hipBLASLt, which has no code for this card
sources: [https://github.com/pytorch/pytorch/blob/main/aten/src/ATen/Context.cpp, https://github.com/ROCm/TheRock/issues/6175]
signs:
  - rank: 72
    any:
      - 'Attempting to use hipBLASLt on an? unsupported architecture(?!.{0,4}Overriding)(?!\W*\nOverriding)'
      - 'rocblaslt error: (?:Cannot read|Could not (?:load|initialize))'
      - '(?:HIP|CU)BLAS_STATUS_(?:NOT_SUPPORTED|INVALID_VALUE|INTERNAL_ERROR).{0,40}hipblasLt'
      - '(?:Cannot read|Could not load).{0,200}hipblaslt/library'
      - 'hipblaslt.{0,60}(?:is not supported|not supported on|unsupported GPU|no (?:valid )?solution found)'
  # Since 2.5.1 PyTorch takes hipBLAS in its place, and goes on.
  - rank: 28
    severity: warning
    any: ['Attempting to use hipBLASLt on an? unsupported architecture']
fix:
  - say: PyTorch has gone over to hipBLAS by itself, so this line is harmless.
    when: 'Overriding blas backend'
  - say: "Keep PyTorch and rocBLAS away from it:"
    run: export TORCH_BLAS_PREFER_HIPBLASLT=0 DISABLE_ADDMM_CUDA_LT=1 ROCBLAS_USE_HIPBLASLT=0
