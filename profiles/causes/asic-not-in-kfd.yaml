version: 1
id: asic-not-in-kfd
title: The kernel's compute driver (KFD) does not take this chip, so ROCm cannot see it
about: kfd
oneCard: true
sources: [https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/amd/amdkfd/kfd_device.c, https://github.com/ROCm/legacy-rocm-build/issues/2232, https://github.com/ROCm/legacy-rocm-build/issues/572]
signs:
  - rank: 88
    any:
      - '\b(?<chip>[a-z][a-z0-9_]{2,20}) (?:VF )?not supported in kfd'
      - 'not supported in kfd'
      - 'kfd (?:is )?not supported on this ASIC|Unsupported ASIC for (?:amd)?kfd'
      - 'DID (?:0x)?(?<id>[0-9a-f]{4}) is missing in supported_devices'
      - 'KFD support on (?<chip>Hawaii) is experimental'
    harmlessWith: [{ fact: mesa-device }]
  - rank: 66
    any: ['device 1002:(?<id>[0-9a-f]{4}) NOT added due to errors', 'kgd2kfd_probe failed']
    unless: ['is missing in supported_devices', 'PCI rejects atomics']
    harmlessWith: [{ fact: mesa-device }, { fact: hsa-gpu }, { fact: kfd-added }]
  - rank: 62
    any: [{ fact: card-not-in-kfd }, { fact: kfd-absent }]
    cards: { families: [gfx6, gfx7] }
    severity: info
  - rank: 46
    guess: true
    any: [{ fact: rocm-finds-no-gpu }]
    cards: { families: [gfx6, gfx7] }
    unless: [{ fact: kfd-added }, { fact: hsa-gpu }, { fact: gpu-works }]
  - rank: 24
    guess: true
    any: [{ fact: kfd-is-empty }, { fact: only-cpu-agents }]
    exceptCards: { needsPcieAtomics: true }
    unless: [{ fact: kfd-added }]
  - rank: 24
    guess: true
    any: [{ fact: card-not-in-kfd }]
    cards: { families: [gfx8, gfx9, cdna, gfx10.1, gfx10.3, gfx11, gfx12] }
    exceptCards: { needsPcieAtomics: true }
fix:
  - say: "Use {{stack}}, which reaches the card without KFD:"
    stack: { withoutKfd: true }
    run: "{{up}}"
  - say: No kernel or ROCm release adds GCN 1 to KFD. Mesa's drivers, for OpenCL and Vulkan, do not need it.
    cards: { families: [gfx6] }
  - say: "If the chip is newer than the kernel, a later kernel adds it. The kernel's own reason is in its log:"
    exceptCards: { families: [gfx6] }
    run: sudo dmesg | grep -i kfd
