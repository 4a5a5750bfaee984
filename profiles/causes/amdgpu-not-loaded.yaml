version: 1
id: amdgpu-not-loaded
title: The amdgpu kernel driver is not running the card
oneCard: true
sources: [https://github.com/ROCm/amdgpu/issues/115, https://github.com/ROCm/rocminfo]
signs:
  - rank: 80
    any: [{ fact: card-without-driver }, { fact: card-on-other-driver }]
  - rank: 78
    any:
      - 'ROCk module is NOT (?:loaded|live)'
      - 'amdgpu not found in modules'
      - 'Driver not (?:initialized|loaded).{0,40}amdgpu'
      - 'Unable to (?:detect|get) any (?:AMD )?GPU devices, check amdgpu version and module status'
      - 'AMDSMI_STATUS_DRIVER_NOT_LOADED'
      - 'Module amdgpu (?:not found|is not (?:currently )?loaded)'
      - '/sys/module/amdgpu/initstate.{0,4} No such file'
      - 'VGACON disables amdgpu kernel modesetting'
      - "could not insert '?amdgpu"
    harmlessWith: [{ fact: gpu-works }]
  - rank: 68
    any: [{ fact: amdgpu-init-failed }]
    harmlessWith: [{ fact: gpu-works }]
  - rank: 64
    any: [{ fact: amdgpu-switched-off }]
    unless: [{ fact: gpu-works }, { fact: amdgpu-started }, 'driver in use ?: ?amdgpu', 'ROCk module (?:version \S+ )?is loaded']
  - rank: 63
    any: ['driver in use ?: ?(?:vfio-pci|pci-stub)']
    with: ['Kernel modules: .{0,20}amdgpu']
    unless: ['driver in use ?: ?amdgpu']
  - rank: 63
    any: ['display(?::\d)? UNCLAIMED', '(?:\[AMD/ATI\]|Device-\d: AMD).{0,160}\sdriver: N/A']
    with: ['AMD|Radeon']
    unless: ['driver(?: in use ?: ?|=|: )(?:amdgpu|radeon)']
  - rank: 40
    guess: true
    any: ['Kernel modules: .{0,20}amdgpu']
    unless: ['driver in use ?: ?(?:amdgpu|radeon)', { fact: gpu-works }, { fact: amdgpu-started }]
  - rank: 79
    any: [{ fact: render-node-absent }]
    unless: [{ fact: in-container }]
quote: [{ fact: amdgpu-switched-off }]
fix:
  - say: "The card is reserved for {{driver}}. To use it here, remove it from that driver's IDs and restart. These files name them:"
    run: grep -rs {{driver}} /proc/cmdline /etc/modprobe.d
  - say: "Remove what switches the driver off (nomodeset or a blacklist), rebuild the initramfs and restart. To find it:"
    when: { fact: amdgpu-switched-off }
    run: grep -rsE 'nomodeset|amdgpu' /proc/cmdline /etc/default/grub /etc/modprobe.d
  - say: "Load the driver:"
    unless: { fact: card-on-other-driver }
    run:
      other: sudo modprobe amdgpu
      nixos: boot.initrd.kernelModules = [ "amdgpu" ];
  - say: "Ubuntu's cloud and server kernels keep it in a separate package:"
    when: 'Module amdgpu not found'
    run: sudo apt install "linux-modules-extra-$(uname -r)"
  - say: "If the card stays without a driver, the kernel's log says why:"
    unless: { fact: card-on-other-driver }
    run: sudo dmesg | gpuenv doctor --from -
