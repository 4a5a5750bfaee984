version: 1
name: any program
recognise: []
facts:
  about-amd: ['\b(?:AMD|Radeon|amdgpu|ROCm|HIP|HSA|gfx\d{3}\w?|OpenCL)\b']
  driver-works: [{ fact: gpu-works }, { fact: hsa-gpu }, { fact: amdgpu-started }, { fact: kfd-added }]
  gpu-trouble: [{ fact: gpu-error }, { fact: gpu-hang }, { fact: gpu-fault }, { fact: crash }]
  failure:
    - { fact: gpu-trouble }
    - { fact: amdgpu-init-failed }
    - '^(?:[\w.]{1,60})(?:Error|Exception): |Traceback \(most recent call last\)|terminate called|panicked at|^panic: '
    - 'GGML_ASSERT|Assertion .{1,200} failed|\blevel=ERROR|runner process (?:has terminated|no longer running)|^Aborted\b|\bSIG(?:ABRT|BUS|ILL)\b'
    - '\bOops: |kernel BUG at|NULL pointer dereference'
    - 'amdgpu.{0,80}\*ERROR\*|\*ERROR\*.{0,80}amdgpu'
  complaint: ['(?<!\b(?:0|no|without) )(?<![\w/.-])(?:error|fatal|failed|failure|cannot|unable to|could not|couldn.t|denied|not found|undefined (?:reference|symbol)|crash(?:ed)?)\b(?! correction|[/-]|\W{1,3}(?:0|no|none|false)\b)']
  llvm-clash:
    - "Option '?[\\w-]*'? (?:registered more than once|already exists!)"
    - 'inconsistency in registered CommandLine options'
    - 'for the --?[\w-]+ option: may only occur zero or one times'
    - 'Two passes with the same argument|Cannot choose between targets|Pass .{0,40}registered multiple times'
  # No fix then names a stack that needs KFD.
  kfd-unusable: [{ fact: card-not-in-kfd }, { fact: kfd-absent }, 'PCI rejects atomics']
