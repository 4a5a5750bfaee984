version: 1
id: llvm-conflict
title: Two copies of LLVM, or two libraries that share one, clash in one process
outsideOnly: true
sources:
  - https://github.com/llvm/llvm-project/blob/main/llvm/lib/Support/CommandLine.cpp
  - https://github.com/ROCm/ROCm-CompilerSupport/issues/52
signs:
  - rank: 87
    any: [{ fact: llvm-clash }]
    with: ['blender|comgr|\bhip|torch|triton|tensorflow|julia']
    unless: [{ fact: uses-opencl }]
  # Mesa puts its name before the message, whether it was loaded to draw or as an OpenCL driver.
  - rank: 54
    guess: true
    check: &clinfo gpuenv doctor -- clinfo -l
    any: [{ fact: llvm-clash }]
    with: ['\bmesa:']
  - rank: 52
    guess: true
    check: *clinfo
    any: [{ fact: llvm-clash }]
  - rank: 54
    severity: warning
    any: [{ fact: llvm-clash }]
    with: [{ fact: uses-opencl }]
fix:
  - say: "Mesa, ROCm's compiler library (comgr) and the program each load LLVM. This shows which copies meet:"
    run: LD_DEBUG=files PROGRAM 2>&1 | grep -E 'calling init.*(LLVM|comgr)'
  - say: Take Mesa, ROCm and the program from one source, all from the distribution or each from its maker, whose builds keep LLVM to themselves.
  - say: "Blender loads no Mesa when it renders with no window:"
    when: 'blender'
    run: blender --background FILE --render-frame 1 -- --cycles-device HIP
