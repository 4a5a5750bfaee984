version: 1
id: rocm-library-missing
title: The program needs a ROCm library that is not installed, or is of another release
explains: [cpu-fallback]
sources: [https://github.com/ollama/ollama/blob/v0.6.0/discover/amd_linux.go, https://github.com/bminor/glibc/blob/master/elf/dl-load.c]
signs:
  - rank: 80
    any:
      - '\b(?<library>lib(?:amdhip|amd_?(?:comgr|smi)|hip|hsa|roc|rccl|MIOpen|migraphx|hc_am|mcwamp|CXLActivity)[\w-]{0,30}\.so[.\d]*)\W{0,3}(?:cannot open shared object|=> not found|No such file|not found|version .{1,40} not found)'
      - '(?:cannot find|unable to find library) -l(?:amdhip|amd_comgr|hip|hsa|roc|rccl|MIOpen)'
      - 'Could not find a package configuration file provided by\s"(?:hip|roc|hsa|amd_comgr|miopen|rccl)|Cannot find rocm library'
      - '(?:failed to|could not|couldn.t|cannot|unable to) (?:dlopen|load|open|find) (?:the )?(?:dynamic |shared )?(?:library )?\W{0,8}\S{0,100}\b(?<library>lib(?:amdhip|amd_comgr|hip|hsa|roc|rccl|MIOpen)[\w-]{0,30}\.so[.\d]*)'
      - 'symbol lookup error:.{0,200}undefined symbol: (?:hsa|hip|roc|amd_comgr)'
      - 'no compatible rocm library found|no suitable rocm found|unable to verify rocm library'
      - '\blib(?:amdhip64|hsa-runtime64|hipblas|rocblas|torch_hip|c10_hip)\.so[.\d]*: undefined symbol: \w*(?:hsa|hip|roc|amd)'
    harmlessWith: [{ fact: gpu-works }]
fix:
  - say: "The number after .so names the ROCm release that the program was built for. See whether the machine has that file:"
    run: find /opt/rocm* /usr/lib* -name {{library}} 2>/dev/null
  - say: "If it has, tell the loader where. If not, install that release's libraries, or a build of the program for yours:"
    service: false
    run: export LD_LIBRARY_PATH=/opt/rocm/lib
  - say: "Install the ROCm libraries that the program was built for. A service finds them only through the loader's own list:"
    service: true
    run: echo /opt/rocm/lib | sudo tee /etc/ld.so.conf.d/rocm.conf && sudo ldconfig && sudo systemctl restart {{unit}}
  - say: "Or use an environment that holds one whole ROCm release:"
    stack: { features: [hip] }
    run: "{{up}}"
