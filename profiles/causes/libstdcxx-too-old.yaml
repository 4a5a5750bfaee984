version: 1
id: libstdcxx-too-old
title: The program loads an older libstdc++ than the driver was built against
explains: [no-platform, stale-icd, vulkan-no-driver, cpu-fallback]
sources: [https://github.com/bminor/glibc/blob/master/elf/dl-version.c, https://github.com/JuliaGPU/AMDGPU.jl/issues/272]
signs:
  - rank: 82
    any: ['(?:GLIBCXX|CXXABI)_[\d.]+\W{0,2} not found', 'undefined (?:reference|symbol).{0,300}(?:@|version )(?:GLIBCXX|CXXABI)_\d']
    harmlessWith: [{ fact: gpu-works }]
  # Mesa gives the loader's reason only when asked.
  - rank: 42
    guess: true
    check: LIBGL_DEBUG=verbose gpuenv doctor -- PROGRAM
    any: [{ fact: mesa-not-loaded }]
fix:
  - say: "Conda brings a copy of its own. Update it:"
    when: 'conda|miniforge|mamba'
    run: conda install -c conda-forge libstdcxx-ng
  - say: "Where the program brings its own copy, load the system's first:"
    run:
      debian: export LD_PRELOAD=/usr/lib/x86_64-linux-gnu/libstdc++.so.6
      arch: export LD_PRELOAD=/usr/lib/libstdc++.so.6
      other: export LD_PRELOAD="$(ldconfig -p | awk '/libstdc\+\+\.so\.6 .*x86-64/ { print $NF; exit }')"
  - say: "If the line names the system's copy, the file was built for a later distribution. An environment has a driver and a libstdc++ that match:"
    stack: {}
    run: "{{up}}"
