version: 1
id: stale-icd
title: An OpenCL ICD file names a driver library that is gone or does not load
outsideOnly: true
explains: [no-platform]
api: opencl
sources: [https://github.com/OCL-dev/ocl-icd]
signs:
  - rank: 77
    any:
      - '(?:libamdocl[\w-]*|libMesaOpenCL|libRusticlOpenCL)\.so[.\d]*.{0,3}:? (?:cannot open shared object|No such file|undefined symbol|wrong ELF class|file too short|=> not found)'
      - '(?<!; )\bdlerror: (?!\S{0,100}lib(?:cu|nv))\S{1,200}: (?:cannot open shared object|undefined symbol|wrong ELF class)'
      - '/(?<library>lib(?:amdocl[\w-]*|MesaOpenCL|RusticlOpenCL)\.so[.\d]*)",.{0,40} = -1 ENOENT(?![^]{0,6000}/\k<library>",.{0,40} = \d)'
      - 'error while dlopening the I[CD][DL]'
      - 'KHR ICD trace.{0,120}(?:failed to load library|Failed to load driver)'
      - 'version .?(?:GLIBC|GLIBCXX|CXXABI)_[\d.]+.? not found \(required by \S{0,200}(?:libamdocl|libMesaOpenCL|libRusticlOpenCL)'
      - { fact: icd-without-library, like: &ours 'amd|rocm|mesa|rusticl' }
    harmlessWith: [{ fact: opencl-device }, { fact: icd, like: *ours }]
  - rank: 9
    severity: info
    any: [{ fact: icd-without-library }]
  - rank: 77
    any: [{ fact: icd-folder-absent }]
fix:
  - say: "Remove the file, or put the library's present path in it:"
    run: sudo rm {{icdFile}}
  - say: "OCL_ICD_VENDORS points at nothing. Unset it:"
    when: { fact: icd-folder-absent }
    run: unset OCL_ICD_VENDORS
  - say: "An upgrade or removal of a driver often leaves its file behind. This shows each file's library; remove or correct those that do not exist:"
    run:
      other: grep -H . /etc/OpenCL/vendors/*.icd
      nixos: grep -H . /run/opengl-driver/etc/OpenCL/vendors/*.icd
