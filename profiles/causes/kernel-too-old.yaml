version: 1
id: kernel-too-old
title: The kernel is too old for this card or its driver
oneCard: true
sources: [https://github.com/NixOS/nixpkgs/issues/128078, https://github.com/ROCm/legacy-rocm-build/issues/1318]
signs:
  - rank: 91
    any: [{ fact: kernel-below-stack }]
  - rank: 29
    severity: warning
    any: [{ fact: kernel-below-api }]
  - rank: 90
    about: kfd
    any:
      - 'Incompatible kernel and userspace'
      - 'KFD (?:interface |ioctl )?version.{0,40}(?:too old|not supported|unsupported|mismatch)'
      - 'HSA_STATUS_ERROR_INCOMPATIBLE_DRIVER'
      - 'hipErrorInsufficientDriver'
      - 'AMD driver is too old'
  - rank: 90
    any:
      - 'DRM version is 3\.[\d.]+,? but this driver is only compatible with 3'
      - 'amdgpu.{0,40}(?:kernel|DRM).{0,30}(?:is too old|or (?:later|newer) (?:is )?required)'
      - '(?:RADV|radeonsi|Mesa).{0,40}requires (?:Linux |kernel |DRM )+\d|\bkernel \d\.\d+\+? (?:or (?:later|newer) )?is required'
      - 'This hardware requires experimental hardware support'
      - 'Failed to add \w+ ip block ?\(\w+_HWIP'
      - 'amdgpu.{0,60}Unsupported asic type'
  # KFD has all of these chips today, so a kernel that turns one away predates it.
  - rank: 89
    about: kfd
    any:
      - 'DID (?:0x)?(?<id>[0-9a-f]{4}) is missing in supported_devices'
      - 'kfd (?:is )?not supported on this ASIC'
      - '\b(?<chip>[a-z][a-z0-9_]{2,20}) not supported in kfd'
    cards: { families: [gfx9, cdna, gfx10.1, gfx10.3, gfx11, gfx12], targets: [gfx803] }
    harmlessWith: [{ fact: mesa-device }]
  - rank: 89
    about: kfd
    any: ['GC IP [0-9a-f]{6} not supported in kfd']
  # Distributions backport drivers, so a version alone proves nothing: the card must also be failing.
  - { rank: 82, any: &stuck [{ fact: card-without-driver }, { fact: amdgpu-init-failed }], unless: &backported [{ fact: kernel, like: '\.el\d' }], cards: { families: [gfx9] }, kernelBelow: "4.15" }
  - { rank: 82, any: *stuck, unless: *backported, cards: { families: [gfx10.1], targets: [gfx90c, gfx908] }, kernelBelow: "5.4" }
  - { rank: 82, any: *stuck, unless: *backported, cards: { families: [gfx10.3] }, kernelBelow: "5.9" }
  - { rank: 82, any: *stuck, unless: *backported, cards: { targets: [gfx1033, gfx1034, gfx1035, gfx1036, gfx90a] }, kernelBelow: "5.14" }
  - { rank: 82, any: *stuck, unless: *backported, cards: { families: [gfx11] }, kernelBelow: "6.0" }
  - { rank: 82, any: *stuck, unless: *backported, cards: { targets: [gfx1150, gfx1151, gfx1152] }, kernelBelow: "6.7" }
  - { rank: 82, any: *stuck, unless: *backported, cards: { families: [gfx12] }, kernelBelow: "6.11" }
  - rank: 75
    about: kfd
    any: [{ fact: card-not-in-kfd }, { fact: kfd-absent }, { fact: rocm-finds-no-gpu }]
    exceptCards: { families: [gfx6] }
    kernelBelow: "4.17"
    unless: ['amdkcl|rock-dkms|amdgpu version: \d', '\.el[78]']
    guess: true
  - rank: 69
    any: ['probe (?:of \S+ |with driver amdgpu )?failed with error -22']
    with: [{ fact: amdgpu-init-failed }]
    cards: { families: [gfx11, gfx12] }
    unless: ['atombios stuck', 'Direct firmware load for amdgpu']
  - rank: 20
    guess: true
    about: kfd
    any: [{ fact: card-not-in-kfd }, { fact: kfd-is-empty }, { fact: only-cpu-agents }]
    cards: { families: [gfx9, cdna, gfx10.1, gfx10.3, gfx11, gfx12] }
fix:
  - say: "That stack needs Linux {{leastKernel}}. Without --stack, gpuenv picks one that this kernel can run:"
    when: { fact: kernel-below-stack }
    run: gpuenv up{{gpuFlag}}
  - say: "This Vulkan driver runs on the kernel that you have:"
    when: 'this driver is only compatible with 3\.\d\d'
    stack: { names: [vulkan-25], features: [vulkan] }
    run: "{{up}}"
  - say: "Install a later kernel and its firmware, then restart:"
    run:
      debian: sudo apt install -t "$(. /etc/os-release; echo "$VERSION_CODENAME")-backports" linux-image-amd64 firmware-amd-graphics
      ubuntu: sudo apt install "linux-generic-hwe-$(lsb_release -rs)" linux-firmware
      fedora: sudo dnf upgrade --refresh kernel amd-gpu-firmware
      arch: sudo pacman -Syu linux linux-firmware
      opensuse: sudo zypper update kernel-default kernel-firmware-amdgpu
      nixos: boot.kernelPackages = pkgs.linuxPackages_latest;
