version: 1
id: rocm-rejects-gfx8
title: This ROCm release turns Polaris and the other gfx8 cards away
sources: [https://github.com/ROCm/clr/issues/269, https://github.com/ROCm/clr/pull/97, https://github.com/NixOS/nixpkgs/issues/305108]
signs:
  - rank: 76
    any:
      - 'Unsupported HSA device (?<gfx>gfx[78]\d\d)'
      - 'amdgpu (?:\[\d+\] )?too old (?<gfx>gfx[78]\d\d)'
      - 'amdgpu too old.{0,40}gfx[78]'
      - '(?:deprecated|unsupported|legacy) doorbell'
    harmlessWith: [{ fact: gpu-works }]
  # The kernel has given ROCm the card, so it is the runtime that drops it.
  - rank: 67
    any: [{ fact: empty-rocm }, { fact: opencl-finds-no-gpu }]
    with: [{ fact: hsa-gpu, like: 'gfx8' }]
    unless: [{ fact: rocm-device }, 'AMD-APP \(3[012]\d\d']
    harmlessWith: [{ fact: gpu-works }]
  # Builds from ROCm 4.5 on carry numbers from 3361 up.
  - rank: 60
    any: [{ fact: empty-rocm }]
    with: ['AMD-APP[\w.]{0,10} \(3(?:3[6-9]|[4-9]\d)\d']
    cards: &gfx8 { families: [gfx8] }
    unless: [{ fact: rocm-device }, { fact: rusticl-device }, { fact: kfd-is-empty }, { fact: open-denied }, 'PCI rejects atomics']
    harmlessWith: [{ fact: gpu-works }]
  - rank: 48
    guess: true
    any:
      - { fact: empty-rocm }
      - 'free\(\): invalid pointer'
      - 'Call returned HSA_STATUS_ERROR: A generic error'
    cards: *gfx8
    unless: [{ fact: rocm-device }, { fact: rusticl-device }, { fact: only-cpu-agents }, { fact: kfd-is-empty }]
    harmlessWith: [{ fact: gpu-works }]
  - rank: 37
    guess: true
    any: [{ fact: rocm-finds-no-gpu }]
    cards: *gfx8
    unless: [{ fact: gpu-works }, { fact: kfd-is-empty }]
  - rank: 36
    guess: true
    any: ['(?:Number of devices:?|#DEVICES) 0\b']
    cards: *gfx8
    unless: ['Platform[ _]Name|rusticl|Mesa', { fact: gpu-works }]
  - rank: 34
    guess: true
    any: ['free\(\): invalid pointer']
    with: ['ROC_ENABLE_PRE_VEGA']
  - rank: 33
    guess: true
    any: ['ROC_ENABLE_PRE_VEGA']
    with: [{ fact: rocm-finds-no-gpu }]
    unless: [{ fact: gpu-works }]
  - rank: 21
    guess: true
    any: [{ fact: empty-rocm }]
    exceptCards: { families: [gfx6, gfx7, gfx8, gfx9, cdna, gfx10.1, gfx10.3, gfx11, gfx12] }
    unless: [{ fact: gpu-works }]
  - rank: 35
    severity: warning
    any: [{ fact: icd, like: 'rocm-(?:[6-9]|\d\d)\.' }]
    cards: *gfx8
fix:
  - say: "Use {{stack}}, which takes the card as it is:"
    stack: { withoutKfd: true }
    run: "{{up}}"
  - say: "Or a ROCm that accepts it:"
    stack: { names: [rocm-polaris, rocm-5] }
    cards: *gfx8
    run: "{{up}}"
  - say: "On a host with ROCm 4.5 to 5.7 this variable is enough. From 6.0 on it does nothing, and ROCm 7 drops the card from rocminfo too:"
    run: export ROC_ENABLE_PRE_VEGA=1
