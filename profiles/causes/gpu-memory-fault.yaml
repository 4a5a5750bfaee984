version: 1
id: gpu-memory-fault
title: Code on the card touched memory that is not its own
sources:
  - https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/gmc_v9_0.c
  - https://github.com/ROCm/ROCR-Runtime/blob/amd-staging/runtime/hsa-runtime/core/runtime/runtime.cpp
signs:
  - rank: 57
    symptom: true
    any: [{ fact: gpu-fault }]
  - rank: 31
    guess: true
    any: [{ fact: gpu-hang }]
    unless: [{ fact: job-timeout }, 'context is guilty of']
fix:
  - say: "An override makes the card run another's code. Try without it:"
    when: { fact: override }
    run: unset HSA_OVERRIDE_GFX_VERSION
  - say: If this began with an update, go back to the earlier linux-firmware, kernel or ROCm, one at a time.
  - say: "Known-good kernels tell a fault of the program from one of the driver, the firmware or the card:"
    stack: {}
    run: "{{up}}"
  - say: "If they pass, the program is at fault. This makes it stop at the kernel that faults:"
    when: { fact: uses-hip }
    run: export AMD_SERIALIZE_KERNEL=3 AMD_LOG_LEVEL=3
