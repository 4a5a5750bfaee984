version: 1
id: rusticl-not-enabled
title: rusticl is installed but lists no card until it is switched on
outsideOnly: true
api: opencl
sources: [https://github.com/ilya-zlobintsev/LACT/issues/952, https://github.com/darktable-org/darktable/issues/16564]
signs:
  - rank: 58
    any:
      - { fact: empty-rusticl }
      - 'No devices found in platform \[rusticl'
    unless: [{ fact: rusticl-device }, { fact: rocm-device }, &enabled 'RUSTICL_ENABLE=.?[\w,:]*radeonsi']
    harmlessWith: [{ fact: gpu-works }]
  - rank: 8
    severity: info
    any: [{ fact: empty-rusticl }]
    with: [{ fact: rocm-device }]
  - rank: 57
    any: ['rusticl.{0,80}(?:disabled|not enabled|not active|deactivated)|clplatform_rusticl=FALSE']
    unless: ['clplatform_rusticl=TRUE']
    harmlessWith: ['opencl_init\] FINALLY: opencl.{0,40}is AVAILABLE', { fact: rocm-device }]
  - rank: 40
    severity: warning
    any: [{ fact: icd, like: Rusticl }]
    unless: [{ fact: variable, like: *enabled }, { fact: icd, like: libamdocl }]
    # A few distributions build Mesa with radeonsi switched on, so the variable's absence is no error.
  - rank: 36
    guess: true
    any: [{ fact: opencl-finds-no-gpu }]
    with: ['rusticl|Mesa/X\.org']
    unless: [*enabled, { fact: gpu-works }]
fix:
  - say: "Switch it on for AMD cards, in this shell and for later logins (a service needs the variable in its own unit):"
    stack: { names: [rusticl] }
    run:
      other: export RUSTICL_ENABLE=radeonsi; echo RUSTICL_ENABLE=radeonsi | sudo tee -a /etc/environment
      nixos: environment.sessionVariables.RUSTICL_ENABLE = "radeonsi";
  - say: "For the service, add Environment=RUSTICL_ENABLE=radeonsi under [Service]:"
    service: true
    run: sudo systemctl edit {{unit}} && sudo systemctl restart {{unit}}
  - say: "darktable has a switch of its own as well:"
    when: 'darktable|opencl_init|clplatform_'
    run: darktable --conf clplatform_rusticl=TRUE
  - say: "Or use an environment, where the driver is set up already:"
    stack: { features: [opencl-1.2] }
    run: "{{up}}"
