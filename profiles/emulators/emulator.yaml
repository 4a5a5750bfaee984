version: 1
name: emulator
summary: gpuenv's instruction-level emulator, behind the simulators
# The oldest Debian of the stacks, so that the result loads in all of them.
suite: trixie
compile:
  name: emulator
  tools: [gcc, libc6-dev]
  assets: [emulator, simulators]
  script: sh "$ASSETS/emulator/build.sh" "$OUT/opt/gpuenv-emulator"
folder: /opt/gpuenv-emulator
simulators:
  kfd: { LD_PRELOAD: /opt/gpuenv-emulator/kfd-emulator.so }
  mesa-25: { LD_PRELOAD: "/opt/gpuenv-emulator/drm-emulator.so:libamdgpu_noop_drm_shim.so" }
  mesa-26: { LD_PRELOAD: "/opt/gpuenv-emulator/drm-emulator.so:libamdgpu_noop_drm_shim.so" }
refuses:
  - families: [gfx6, gfx7]
    reason: it decodes with LLVM, which has no disassembler for GCN 1 and 2
# `npm run sweep -- --write` writes these.
passed: {}
