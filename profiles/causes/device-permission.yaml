version: 1
id: device-permission
title: This user may not open the card's device files
oneCard: true
sources: [https://github.com/ROCm/ROCm-docker/issues/116, https://github.com/ollama/ollama/pull/6736]
signs:
  - rank: 85
    any: [{ fact: render-node-denied }]
  - rank: 85
    about: kfd
    any: [{ fact: kfd-denied }]
  - rank: 85
    any: [{ fact: open-denied }]
    harmlessWith: [{ fact: hsa-gpu }]
  # rocminfo prints this after any failure to open /dev/kfd, whatever the reason.
  - rank: 65
    any: ['is not (?:a )?member of "?(?<group>(?!nogroup|nobody|root)[a-z_][\w-]{0,31})"? group']
    unless: ['/dev/kfd read-write: (?:No such|Cannot allocate|Bad address|Invalid argument|Resource)']
    harmlessWith: [{ fact: hsa-gpu }]
  - rank: 44
    guess: true
    any: ['amdgpu_query_info\(ACCEL_WORKING\) failed \(-13\)']
    unless: [{ fact: gpu-works }]
  - rank: 32
    guess: true
    any: [{ fact: rocm-finds-no-gpu }]
    unless: [{ fact: gpu-works }, { fact: hsa-gpu }, { fact: kfd-is-empty }, { fact: only-cpu-agents }, 'is member of \w+ group']
  - rank: 42
    guess: true
    any: ['No usable GPUs found']
  # Clover needs nothing but the render node.
  - rank: 16
    guess: true
    any: [{ fact: empty-platform, like: Clover }]
    unless: [{ fact: gpu-works }]
defaults:
  group: render,video
fix:
  - say: "The program runs as a service, under an account that is not yours. Put that account in the device's group:"
    service: true
    unless: { fact: node-closed-to-group }
    run:
      other: sudo usermod -aG {{group}} {{account}} && sudo systemctl restart {{unit}}
      nixos: systemd.services.{{unit}}.serviceConfig.SupplementaryGroups = [ "render" "video" ];
  - say: "Join the group that owns the device, then log out and in again:"
    service: false
    unless: { fact: node-closed-to-group }
    run:
      other: sudo usermod -aG {{group}} "$USER"
      nixos: users.users.YOU.extraGroups = [ "render" "video" ];
  - say: "No group that you could join may use the device. Give it to the {{group}} group, join that, and log in again:"
    when: { fact: node-closed-to-group }
    run: echo 'KERNEL=="kfd|renderD*", GROUP="{{group}}", MODE="0660"' | sudo tee /etc/udev/rules.d/70-gpu.rules && sudo udevadm trigger && sudo usermod -aG {{group}} "$USER"
  - say: "In a container, pass the device's group by its number, since names differ between host and image:"
    unless: { fact: on-bare-host }
    run: docker run --device /dev/kfd --device /dev/dri --group-add "$(stat -c %g /dev/dri/renderD128)" IMAGE
