version: 1
name: rusticl
driver: mesa
manifest:
  outputs: [opencl]
  only: rusticl.icd
  reason: Up to NixOS 24.11 this output registers Clover as well.
tools: [clinfo]
hasCpuLevel: true
integratedVariables:
  RUSTICL_DEVICE_TYPE: gpu
variableNotes:
  RUSTICL_DEVICE_TYPE: Mesa 26 calls an APU with little memory a custom device, which programs pass over.
  RUSTICL_ENABLE: rusticl lists no card until its Gallium driver is named here.
