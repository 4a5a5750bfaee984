version: 1
id: dkms-broken
title: AMD's out-of-tree driver (amdgpu-dkms) does not build or load on this kernel
sources: [https://github.com/ROCm/amdgpu/issues/155, https://github.com/ROCm/amdgpu/issues/187]
signs:
  - rank: 94
    any:
      - 'error processing (?:package )?(?:amdgpu(?:-pro)?|rock|rocm)-dkms'
      - '(?:amdgpu|rock)-dkms.{0,60}(?:script subprocess returned error|scriptlet failed|failed to (?:build|install))'
      - 'scriptlet.{0,40}(?:amdgpu|rock)-dkms.{0,40}failed|Error in \w+ scriptlet in rpm package (?:amdgpu|rock)-dkms'
      - 'Consult /var/lib/dkms/amdgpu'
      - '(?:/var/lib/dkms/amdgpu|/tmp/amd\.\w{6,10}/|^(?:\./)?amd/(?:amdgpu|amdkcl|amdkfd|backport|display)/)\S{0,200} \W{0,2}(?:fatal )?error:'
      - 'DKMS make\.log for (?:amdgpu|rock)|Errors were encountered while processing:\n(?:amdgpu|rock)-dkms'
      - 'dkms (?:install|build).{0,40}amdgpu/\S+.{0,60}exited \d|Failed command:.{0,200}(?:dkms/amdgpu|amd/dkms)'
      - 'make.{0,20}\*\*\*.{0,80}(?:dkms/amdgpu|amd/amdkcl|/tmp/amd\.).{0,200}Error \d'
      - 'kernel BUG at /var/lib/dkms/amdgpu'
      - '/var/crash/(?:amdgpu|rock)-dkms'
      - 'amdgpu dkms failed for running kernel|Failed to install module amd(?:gpu|kfd)'
      - 'autoinstall.{0,80}failed for.{0,80}amdgpu'
      - '\b(?:amdgpu|amdkcl|amdttm|amdkfd|amd[_-]sched|amddrm_\w+|amdxcp): (?:Unknown symbol|disagrees about version|version magic|exports duplicate symbol)'
      - "could not insert '?(?:amdgpu|amdkcl|amdttm)'?: (?:Unknown symbol|Key was rejected|Required key|Exec format|Invalid module)"
      - '(?:amdgpu|amdkcl|amdttm)\.ko\S{0,4} needs unknown symbol'
      - '^i[FHU] (?:amdgpu|rock)-dkms '
  # DKMS words these alike for every module.
  - rank: 93
    any:
      - 'Bad return status for module build on kernel'
      - 'dkms.{0,40}(?:autoinstall|build|install).{0,60}(?:failed|exited with return code)'
      - 'Your kernel headers for kernel \S+ cannot be found'
      - 'BUILD_EXCLUSIVE directive which'
      - 'Module build for.{0,60}kernel.{0,40}was skipped'
    unless: ['/var/lib/dkms/(?!amdgpu)[a-z]', 'error processing package (?!amdgpu|rock|rocm)\S+-dkms']
  - rank: 84
    any: [{ fact: dkms-not-built }, '\bamdgpu[,/] ?\d[\w.~-]*: added']
    harmlessWith: [{ fact: amdgpu-started }, { fact: gpu-works }, '\bamdgpu[,/].{0,120}: installed']
  - rank: 83
    any: ['Loading of (?:unsigned module|module with unavailable key) is rejected']
    with: ['amdgpu|amdkcl|ROCk']
    unless: [{ fact: amdgpu-started }]
fix:
  - say: "The kernel's own amdgpu serves every stack that gpuenv builds. Remove AMD's copy, then restart:"
    run:
      debian: sudo apt purge amdgpu-dkms && sudo update-initramfs -u
      fedora: sudo dnf remove amdgpu-dkms && sudo dracut --force
      arch: sudo dkms remove "$(dkms status amdgpu | head -1 | cut -d, -f1 | cut -d':' -f1)" --all && sudo mkinitcpio -P
      opensuse: sudo zypper remove amdgpu-dkms && sudo dracut --force
      nixos: boot.extraModulePackages = [ ];
  - say: "The package may leave a blacklist behind, which must go too:"
    run: grep -rs 'blacklist amdgpu' /etc/modprobe.d
  - say: "Secure Boot refuses the unsigned module. To keep it, enrol DKMS's key and restart:"
    when: 'Key was rejected|Required key|module.{0,30} is rejected'
    run:
      ubuntu: sudo mokutil --import /var/lib/shim-signed/mok/MOK.der
      other: sudo mokutil --import /var/lib/dkms/mok.pub
