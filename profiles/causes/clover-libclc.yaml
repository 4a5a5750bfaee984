version: 1
id: clover-libclc
title: Mesa's OpenCL cannot compile kernels, because libclc lacks a file for this card
api: opencl
sources: [https://github.com/Oblomov/clinfo/issues/63, https://github.com/NixOS/nixpkgs/issues/235023]
signs:
  - rank: 79
    any:
      - "(?:cannot|could not|couldn't|failed to|unable to) (?:open|load|read|find).{0,200}(?:-mesa-mesa3d|-amdgcn--|-r600--)\\.bc"
      - '(?:-mesa-mesa3d|-amdgcn--|-r600--)\.bc.{0,4}(?:No such file|not found)'
      - "clc/clc(?:func|types)?\\.h'?:? (?:file not found|No such file)"
      - '/clc/.{0,200}\(Producer: .LLVM.{0,60}Reader: .LLVM'
      - "(?:Libclc failed to load|(?:failed to|couldn't|could not|unable to) (?:load|find|open) libclc)"
      - 'spirv(?:64)?-mesa3d-\.spv.{0,40}(?:No such file|not found|failed)'
    # clinfo prints Clover's build log also where another driver does the work.
    harmlessWith: [{ fact: rocm-device }, { fact: rusticl-device }]
  - rank: 45
    severity: warning
    any: [{ fact: libclc-absent }]
    with: [{ fact: icd, like: libMesaOpenCL }]
fix:
  - say: "Clover has left Mesa, and libclc never had files for most cards after Vega. Use {{stack}} in its place:"
    stack: { features: [opencl-1.2] }
    run: "{{up}}"
  - say: "On the host, rusticl comes with the same Mesa (23.1 or later) and needs no file for each card:"
    stack: { names: [rusticl] }
    run: export RUSTICL_ENABLE=radeonsi OCL_ICD_VENDORS=rusticl.icd
  - say: "If libclc is missing altogether, install the one that matches Mesa's LLVM:"
    exceptCards: { families: [gfx10.1, gfx10.3, gfx11, gfx12] }
    run:
      debian: sudo apt install --reinstall mesa-opencl-icd $(apt-cache depends mesa-opencl-icd | grep -o 'libclc[a-z0-9-]*')
      fedora: sudo dnf install libclc libclc-devel
      arch: sudo pacman -S libclc
      opensuse: sudo zypper install libclc
