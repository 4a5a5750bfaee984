version: 1
id: icd-conflict
title: Two OpenCL drivers are loaded together and get in each other's way
outsideOnly: true
api: opencl
sources: [https://github.com/OCL-dev/ocl-icd/issues/24, https://github.com/ROCm/legacy-rocm-build/issues/1604]
signs:
  - rank: 88
    any: [{ fact: llvm-clash }]
    with: [{ fact: uses-opencl }]
  - rank: 53
    guess: true
    any: [{ fact: llvm-clash }]
  - rank: 40
    severity: warning
    any:
      - { fact: platform-twice }
      - { fact: icd-twice }
      - 'found (?:multiple|duplicate) (?:OpenCL )?(?:platforms|drivers|ICDs)'
      - 'possibly a multiple platform problem|Multiple OpenCL platforms.{0,60}same (?:device|GPU)'
  - rank: 20
    severity: warning
    any: [{ fact: icd, like: 'libMesaOpenCL' }]
    with: [{ fact: icd, like: 'libamdocl' }]
fix:
  - say: "Let the program see one driver only. List them, then name the one to keep:"
    run:
      other: ls /etc/OpenCL/vendors; export OCL_ICD_VENDORS=/etc/OpenCL/vendors/NAME.icd
      nixos: ls /run/opengl-driver/etc/OpenCL/vendors; export OCL_ICD_VENDORS=/run/opengl-driver/etc/OpenCL/vendors/NAME.icd
  - say: "Or use an environment, which holds exactly one:"
    stack: { features: [opencl-1.2] }
    run: "{{up}}"
