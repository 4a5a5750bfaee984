version: 1
id: kernel-regression
title: This kernel is reported to hang or crash compute on this card
about: kfd
sources:
  - https://github.com/ROCm/legacy-rocm-build/issues/4965
  - https://github.com/likelovewant/ollama-for-amd/issues/78
signs:
  - rank: 72
    any: ['scheduler comp_[\d.]+ is not ready']
  - rank: 64
    any: [{ fact: gpu-hang }, { fact: gpu-fault }, { fact: crash }]
    with: [{ fact: bad-kernel }]
    # The reports are about ROCm.
    unless: ['\bRADV\b|ggml_vulkan|\bvk::']
  - rank: 30
    severity: warning
    any: [{ fact: bad-kernel }]
    unless: [{ fact: mesa-device }]
fix:
  - say: "Start another kernel. Owners of this generation report 6.11 and earlier, 6.12.21 and later 6.12 releases, and 6.15.8 as good."
    cards: { targets: [gfx803] }
  - say: "Try the previous kernel from the boot menu, or install a long-term or updated one:"
    run:
      debian: sudo apt update && sudo apt install linux-image-amd64
      ubuntu: sudo apt update && sudo apt install linux-generic
      fedora: sudo dnf upgrade --refresh kernel
      arch: sudo pacman -Syu linux-lts
      opensuse: sudo zypper install kernel-longterm
      nixos: boot.kernelPackages = pkgs.linuxPackages_6_12;
  - say: "Or use {{stack}}, which does not go through the kernel's KFD queues:"
    stack: { withoutKfd: true }
    run: "{{up}}"
