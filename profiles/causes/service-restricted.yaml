version: 1
id: service-restricted
title: The program runs as a service whose unit keeps it from the card
outsideOnly: true
sources:
  - https://github.com/BOINC/boinc/blob/master/client/client_state.cpp
  - https://github.com/BOINC/boinc/issues/4948
  - https://github.com/NixOS/nixpkgs/issues/331069
signs:
  - rank: 86
    any:
      - '\b(?:PrivateDevices ?= ?(?:yes|true|1)|DevicePolicy ?= ?.?(?:closed|strict)|ProtectSystem ?= ?.?strict|MemoryDenyWriteExecute ?= ?(?:yes|true|1))\b'
    with: [{ fact: kept-from-card }]
  # A unit's device filter gives EPERM, where a file's mode gives EACCES.
  - rank: 86
    any: ['/dev/(?:kfd|dri/renderD\d+).{0,60}Operation not permitted']
    with: [{ fact: in-service }]
  - rank: 86
    any: ['\.service: .{0,60}status=31/SYS']
    with: [{ fact: about-amd }]
  - rank: 50
    guess: true
    check: systemctl show {{unit}} -p User,PrivateDevices,DevicePolicy,ProtectSystem,MemoryDenyWriteExecute
    any: [{ fact: no-queue }, 'No usable GPUs found']
    with: [{ fact: in-service }]
  - rank: 30
    guess: true
    any: [{ fact: rocm-finds-no-gpu }]
    with: ['\bsystemd\[1\]|\.service\b|\b(?:ollama|boinc|fah-client)\[\d+\]']
    unless: [{ fact: gpu-works }]
defaults:
  unit: NAME.service
fix:
  - say: "The driver must open the card's devices, write its compiler's files and run what it compiles. Under [Service], add PrivateDevices=no, DevicePolicy=auto, DeviceAllow=, ProtectSystem=full, MemoryDenyWriteExecute=no and SupplementaryGroups=render video, each on a line:"
    run: sudo systemctl edit {{unit}} && sudo systemctl restart {{unit}}
