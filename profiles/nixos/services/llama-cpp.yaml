version: 1
name: llama-cpp
builds:
  # Without ROCm even where nixpkgs.config.rocmSupport is on: that back end stops at a card that it has no code for.
  - api: vulkan
    package: { attribute: llama-cpp, override: { vulkanSupport: true, rocmSupport: false } }
  - api: hip
    package: { attribute: llama-cpp, override: { rocmSupport: true } }
    # The unit hides /proc/cpuinfo, without which ROCm finds no device.
    serviceConfig: { ProcSubset: all }
