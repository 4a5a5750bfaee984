version: 1
id: gpu-job-timeout
title: One piece of work ran on the card for longer than the kernel allows, and the card was reset
sources:
  - https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdgpu/amdgpu_job.c
  - https://github.com/ROCm/ROCR-Runtime/blob/amd-staging/runtime/hsa-runtime/core/runtime/runtime.cpp
  - https://github.com/ggml-org/llama.cpp/issues/21724
signs:
  - rank: 56
    symptom: true
    any: [{ fact: job-timeout }, 'context is guilty of a (?:hard|soft) recovery']
  - rank: 39
    severity: warning
    any: ['ring [\w.]+ timeout, but soft recovered']
  # A program learns only that the card was reset. The kernel's log says why.
  - rank: 47
    guess: true
    check: sudo dmesg | gpuenv doctor --from -
    any: [{ fact: gpu-hang }]
    unless: [{ fact: gpu-fault }]
quote: ['amdgpu.{0,40}\bProcess (?:information: process )?\S+ pid \d']
fix:
  - say: "Give the card less work at a time: a smaller batch (llama.cpp: -ub 64), tile or image."
  - say: "Or let a job take a minute. Add this to the kernel's command line and restart; the screen may then freeze for as long:"
    run:
      other: amdgpu.lockup_timeout=60000
      nixos: boot.kernelParams = [ "amdgpu.lockup_timeout=60000" ];
  - say: If small jobs time out too, the card has hung. Undo any overclock or undervolt, and try another kernel and firmware.
