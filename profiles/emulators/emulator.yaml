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
  kfd: {LD_PRELOAD: /opt/gpuenv-emulator/kfd-emulator.so}
  mesa-25: {LD_PRELOAD: "/opt/gpuenv-emulator/drm-emulator.so:libamdgpu_noop_drm_shim.so"}
  mesa-26: {LD_PRELOAD: "/opt/gpuenv-emulator/drm-emulator.so:libamdgpu_noop_drm_shim.so"}
quirks:
  # On Raven, radeonsi uses the graphics queue, and copies a compressed image by drawing. Compression is not emulated.
  - targets: [gfx902, gfx909]
    stacks: [rusticl]
    env: {AMD_DEBUG: nodcc}
refuses:
  - families: [gfx6, gfx7]
    reason: it decodes with LLVM, which has no disassembler for GCN 1 and 2
# `npm run sweep -- --write` writes these.
passed:
  clover: [gfx803, gfx810, gfx900, gfx902, gfx909, gfx90c]
  rocm-5: [gfx803, gfx900, gfx902, gfx904, gfx906, gfx908, gfx909, gfx90a, gfx90c, gfx1010, gfx1011, gfx1012, gfx1013, gfx1030, gfx1031, gfx1032, gfx1034, gfx1035, gfx1036, gfx1100, gfx1101, gfx1102, gfx1103]
  rocm-polaris: [gfx803]
  rocm: [gfx900, gfx902, gfx904, gfx906, gfx908, gfx909, gfx90a, gfx90c, gfx1010, gfx1011, gfx1012, gfx1013, gfx1030, gfx1031, gfx1032, gfx1034, gfx1035, gfx1036, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153, gfx1200, gfx1201]
  rusticl: [gfx803, gfx810, gfx900, gfx902, gfx909, gfx90c, gfx1010, gfx1030, gfx1033, gfx1036, gfx1100, gfx1150]
  vulkan-25: [gfx803, gfx810, gfx900, gfx902, gfx909, gfx90c, gfx1010, gfx1030, gfx1033, gfx1036, gfx1100, gfx1150]
  vulkan: [gfx803, gfx810, gfx900, gfx902, gfx906, gfx909, gfx90c, gfx1010, gfx1030, gfx1033, gfx1035, gfx1036, gfx1100, gfx1102, gfx1103, gfx1150, gfx1201]
  mesa-25: [gfx803, gfx810, gfx900, gfx902, gfx909, gfx90c, gfx1010, gfx1030, gfx1033, gfx1036, gfx1100, gfx1150]
  mesa: [gfx803, gfx810, gfx900, gfx902, gfx906, gfx909, gfx90c, gfx1010, gfx1030, gfx1033, gfx1035, gfx1036, gfx1100, gfx1102, gfx1103, gfx1150, gfx1201]
