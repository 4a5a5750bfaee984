version: 1
id: clover-no-images
title: The card runs under Clover, which has no OpenCL images
api: opencl
sources: [https://github.com/darktable-org/darktable/issues/13485]
signs:
  - rank: 71
    any:
      - '(?:missing|lacks?|without|insufficient|due to no) image support'
      - '(?:does not|doesn.t) (?:support|have) (?:OpenCL )?images?(?: support|\W*$)'
      - "(?:does not|doesn't) provide image support"
      - 'CL_DEVICE_IMAGE_SUPPORT.{0,30}(?:is required|not supported)'
      - 'opencl.{0,80}images? (?:support )?(?:is |are )?not (?:supported|available)'
    with: ['OpenCL|Clover|Mesa|\bCL_|device']
    harmlessWith: ['opencl_init\] FINALLY: opencl.{0,40}is AVAILABLE']
  # Programs that use buffers alone work under Clover.
  - rank: 59
    severity: warning
    any: [{ fact: device-without-images, like: 'Clover|OpenCL 1\.1 Mesa' }]
    unless: [{ fact: rocm-device }, { fact: rusticl-device }, { fact: empty-rusticl }]
  - rank: 50
    severity: warning
    any: [{ fact: device-without-images, like: 'Clover|OpenCL 1\.1 Mesa' }, 'CL_DEVICE_IMAGE_SUPPORT:? (?:CL_FALSE|0|No)\b']
    unless: [{ fact: rocm-device }, { fact: rusticl-device }]
  # An excerpt may lack the lines that say whose device it is.
  - rank: 50
    severity: warning
    any: ['Image[ _]support:? (?:No|CL_FALSE)\b']
    with: ['OpenCL 1\.1|Clover|Mesa']
    unless: ['Image[ _]support:? (?:Yes|CL_TRUE)', { fact: device-without-images }, { fact: rocm-device }, { fact: rusticl-device }]
  - rank: 25
    severity: warning
    any: [{ fact: icd, like: libMesaOpenCL }]
    unless: [{ fact: icd, like: 'Rusticl|libamdocl' }]
fix:
  - say: "darktable, DaVinci Resolve and other imaging programs need a driver with images:"
    stack: { features: [images] }
    run: "{{up}}"
  - say: "On the host, Mesa 23.1 and later also have rusticl, which has them:"
    stack: { names: [rusticl] }
    run:
      other: export RUSTICL_ENABLE=radeonsi
      nixos: environment.sessionVariables.RUSTICL_ENABLE = "radeonsi";
