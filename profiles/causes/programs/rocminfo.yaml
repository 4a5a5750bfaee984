version: 1
name: rocminfo
recognise: ['ROCk module|HSA System Attributes|HSA Agents|hsa api call failure', 'Marketing Name:']
facts:
  hsa-gpu: ['(?<!Device )\bName: (?:amdgcn-amd-amdhsa--)?gfx[6-9a-f1][0-9a-f]{2,3}\b']
  # Before ROCm 5, opening /dev/kfd failed in these ways when KFD had taken no card.
  kfd-is-empty: ['/dev/kfd read-write: (?:Cannot allocate memory|Bad address|Invalid argument|Resource temporarily)']
  cpu-agent: ['Device Type: CPU$|Vendor Name: CPU']
  gpu-agent: ['Device Type: GPU|Uuid: GPU-|amdgcn-amd']
  end-of-agents: ['\*\*\* Done \*\*\*']
  rocm-finds-no-gpu:
    - { fact: only-cpu-agents }
    - 'Call returned (?:4104|HSA_STATUS_ERROR)'
    - 'hsa_init.{0,30}(?:fail|0x1008|4104|OUT_OF_RESOURCES)'
    - '/dev/kfd read-write: (?:Cannot allocate memory|Bad address|Invalid argument|Resource temporarily)'
  open-denied:
    - '/dev/(?:kfd|dri/renderD\d+).{0,60}(?:Permission denied|Operation not permitted|EACCES)'
    - '(?:Permission denied|EACCES|permissions? (?:not set up|problem)).{0,20}/dev/(?:kfd|dri/renderD)'
    - 'permissions not set up properly'
    # A Rust program's error does not name the file.
    - 'Permission denied \(os error 13\)(?<=/dev/(?:kfd|dri/renderD)[^]{0,600})'
    - 'missing the following required groups|Permission needed to access required GPU device'
