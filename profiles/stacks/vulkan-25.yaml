version: 1
name: vulkan-25
title: Vulkan
summary: An earlier RADV, for kernels older than Linux 6.6, as in Debian 12 and Ubuntu 22.04
release: Mesa 25.0
# Only forky has llama.cpp, and only trixie has this Mesa.
suite: forky
alsoFrom: trixie
api: vulkan
leastKernel:
  release: "4.20"
  source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-25.0.7/src/amd/common/ac_gpu_info.c
packages: [mesa-vulkan-drivers, vulkan-tools]
bounds:
  mesa-vulkan-drivers: { atLeast: "25.0", below: "25.1" }
  mesa-drm-shim: { atLeast: "25.0", below: "25.1" }
  # For VA-API, where an app brings it.
  mesa-va-drivers: { atLeast: "25.0", below: "25.1" }
  mesa-libgallium: { atLeast: "25.0", below: "25.1" }
hold: [mesa-vulkan-drivers, mesa-drm-shim]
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
    source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-25.0.7/src/amd/vulkan/radv_physical_device.c
  - targets: [gfx1013]
    reason: this release of Mesa does not know the chip
offers:
  - features: [vulkan]
simulator: mesa-25
cpuEnv:
  VK_DRIVER_FILES: /usr/share/vulkan/lavapipe.json
