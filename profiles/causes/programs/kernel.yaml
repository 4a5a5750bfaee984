version: 1
name: kernel log
recognise:
  - '\bamdgpu(?: [0-9a-f]{4}:[0-9a-f]{2}:[0-9a-f]{2}\.\d)?: '
  - '\bkfd kfd: |\[drm[\]:].{0,80}(?:amdgpu|radeon)'
  - '\bamdgpu[,/] ?\d.{0,120}: installed'
facts:
  amdgpu-started: ['Initialized amdgpu \d[\d.]* (?:\d+ )?for']
  kfd-added: ['kfd.{0,20}added device 1002:(?<id>[0-9a-f]{4})', 'Topology: Add [AD]?[GP]PU node \[0x(?<id>[0-9a-f]{4}):0x1002\]']
  amdgpu-init-failed:
    - 'Fatal error during GPU init'
    - '(?:amdgpu|radeon).{0,40}probe (?:of \S+ |with driver \w+ )?failed with error'
    - 'amdgpu_device_ip_init failed|(?:early|sw|hw)_init of IP block.{0,40}failed'
  amdgpu-switched-off:
    - '(?:command line:|BOOT_IMAGE=|GRUB_CMDLINE_LINUX\w*=|parameters:).{0,600}(?:\bnomodeset|amdgpu\.modeset=0|blacklist=[\w,]{0,60}amdgpu)'
    - '(?:^|\.conf:\d*:? ?)(?:blacklist amdgpu|install amdgpu /(?:usr/)?bin/(?:true|false)|options amdgpu .{0,80}modeset=0)\b'
    - 'Booted with the nomodeset parameter'
  job-timeout: ['\bring (?:comp|gfx|sdma|page)[\w.]* timeout(?!, but soft recovered)', '\bring \d stalled for more than|GPU lockup \(']
  gpu-hang:
    - { fact: job-timeout }
    - 'qcm fence wait loop timeout|cp might be in an unrecoverable state|cp queue preemption time ?out'
    - 'amdgpu.{0,60}(?:GPU reset begin|Failed to (?:evict|quiesce) (?:process queues|KFD|queue))'
    - 'MES failed to respond to msg|MES might be in unrecoverable state'
  gpu-fault:
    - 'GPU fault detected: \d|page fault \(src_id|(?:no-)?retry page fault|\b(?:GC|MM)?VM_(?:L2|CONTEXT1)_PROTECTION_FAULT_STATUS'
    - 'VM fault \(0x\w+, vmid|amdgpu.{0,60}IO_PAGE_FAULT|GPUVM fault detected'
  out-of-tree-amdgpu: ['amdkcl|amdgpu version: \d|ROCk module version \d']
  card:
    - 'initializing kernel modesetting \(.{1,24} 0x1002:0x(?<id>[0-9a-f]{4})'
    - '\[drm\] Loading (?<chip>\w{3,12}) Microcode'
    - '(?:added|skipped) device 1002:(?<id>[0-9a-f]{4})'
    - 'DID (?:0x)?(?<id>[0-9a-f]{4}) is missing in supported_devices'
    - '\b(?<chip>[a-z][a-z0-9_]{2,20}) not supported in kfd'
    - 'firmware(?: load for|: failed to load) (?:amdgpu|radeon)/(?<chip>[a-z]+\d*)_'
  kernel:
    - '\bLinux (?:version |[\w.-]{1,64} )?(?<kernel>[2-9]\.\d{1,2}\.\d{1,3})'
    - '\bkernel(?: version| release)?\W{1,4}(?:Linux )?v?(?<kernel>[2-9]\.\d{1,2}\.\d{1,3})'
    - '(?:Not tainted|Tainted: [A-Z ]{1,24}) (?<kernel>[2-9]\.\d{1,2}\.\d{1,3})'
    - '\bDRM [23]\.[\d.]+(?:,| /) (?<kernel>[2-9]\.\d{1,2}\.\d{1,3})'
    - '^(?<kernel>[3-9]\.\d{1,2}\.\d{1,3})[-+.][\w.+-]{0,30}(?:generic|arch|amd64|x86_64|lts|zen|default|MANJARO|cachyos)[\w.+-]{0,20}$'
