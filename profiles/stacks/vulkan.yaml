version: 1
name: vulkan
title: Vulkan
summary: Mesa's RADV, for compute shaders and llama.cpp; it needs neither /dev/kfd nor PCIe atomics
release: Mesa 26
suite: forky
api: vulkan
leastKernel:
  release: "6.6"
  source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/amd/common/ac_gpu_info.c
packages: [mesa-vulkan-drivers, vulkan-tools]
bounds:
  mesa-vulkan-drivers: { atLeast: "26.1", below: "27" }
prune:
  # Other vendors' drivers and layers, which come in the same package.
  - /usr/lib/x86_64-linux-gnu/libVkLayer_INTEL_*
  - /usr/share/vulkan/explicit_layer.d/VkLayer_INTEL_*
  - /usr/lib/x86_64-linux-gnu/libvulkan_*
  - /usr/share/vulkan/icd.d/*
keep:
  - /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
  - /usr/lib/x86_64-linux-gnu/libvulkan_lvp.so
  - /usr/share/vulkan/icd.d/radeon_icd*
  - /usr/share/vulkan/icd.d/lvp_icd*
compile:
  - name: smoke-vulkan
    tools: [gcc, libc6-dev, opencl-c-headers, libvulkan-dev, glslang-tools]
    assets: [smoke]
    script: CC=gcc sh "$ASSETS/smoke/build.sh" vulkan "$OUT/usr/local"
# lavapipe moves to where the loader does not look, so that an app that finds no card fails and does not crawl on the CPU.
setup: dpkg-divert --local --rename --divert /usr/share/vulkan/lavapipe.json --add /usr/share/vulkan/icd.d/lvp_icd.json
refuses:
  - families: [cdna]
    reason: RADV does not support Instinct cards that have no graphics engine
    source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/amd/vulkan/radv_physical_device.c
offers:
  - features: [vulkan]
simulator: mesa-26
cpuEnv:
  VK_DRIVER_FILES: /usr/share/vulkan/lavapipe.json
