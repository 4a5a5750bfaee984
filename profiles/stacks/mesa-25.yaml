version: 1
name: mesa-25
title: Mesa
summary: OpenCL and Vulkan in one image, for kernels older than Linux 6.6
release: Mesa 25.0
# Only forky has llama.cpp, and only trixie has this Mesa.
suite: forky
alsoFrom: trixie
api: opencl
combines: [rusticl, vulkan-25]
leastKernel:
  release: "4.20"
  source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-25.0.7/src/amd/common/ac_gpu_info.c
packages: [mesa-opencl-icd, clinfo, mesa-vulkan-drivers, vulkan-tools]
bounds:
  mesa-opencl-icd: { atLeast: "25.0", below: "25.1" }
  mesa-vulkan-drivers: { atLeast: "25.0", below: "25.1" }
  mesa-drm-shim: { atLeast: "25.0", below: "25.1" }
  # For VA-API, where an app brings it.
  mesa-va-drivers: { atLeast: "25.0", below: "25.1" }
  mesa-libgallium: { atLeast: "25.0", below: "25.1" }
hold: [mesa-opencl-icd, mesa-vulkan-drivers, mesa-drm-shim]
icd: rusticl.icd
prune:
  # Other vendors' drivers and layers, which come in the same package.
  - /usr/lib/x86_64-linux-gnu/libVkLayer_INTEL_*
  - /usr/share/vulkan/explicit_layer.d/VkLayer_INTEL_*
  - /usr/lib/x86_64-linux-gnu/libvulkan_*
  - /usr/share/vulkan/icd.d/*
  # clang's headers for other processors.
  - /usr/lib/llvm-*/lib/clang/*/include/arm_*
  - /usr/lib/llvm-*/lib/clang/*/include/altivec.h
  - /usr/lib/llvm-*/lib/clang/*/include/hexagon_*
  - /usr/lib/llvm-*/lib/clang/*/include/hvx_*
  - /usr/lib/llvm-*/lib/clang/*/include/ppc_wrappers*
  - /usr/lib/llvm-*/lib/clang/*/include/vecintrin.h
  # Clover, which comes in rusticl's package.
  - /etc/OpenCL/vendors/mesa.icd
  - /usr/lib/x86_64-linux-gnu/libMesaOpenCL*
  - /usr/lib/x86_64-linux-gnu/gallium-pipe/*
  - /usr/lib/clc/*
keep:
  - /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
  - /usr/lib/x86_64-linux-gnu/libvulkan_lvp.so
  - /usr/share/vulkan/icd.d/radeon_icd*
  - /usr/share/vulkan/icd.d/lvp_icd*
  - /usr/lib/clc/spirv64-*
compile:
  - name: smoke-both
    tools: [gcc, libc6-dev, opencl-c-headers, libvulkan-dev, glslang-tools]
    assets: [smoke]
    script: CC=gcc sh "$ASSETS/smoke/build.sh" opencl+vulkan "$OUT/usr/local"
# lavapipe moves to where the loader does not look, so that an app that finds no card fails and does not crawl on the CPU.
setup: dpkg-divert --local --rename --divert /usr/share/vulkan/lavapipe.json --add /usr/share/vulkan/icd.d/lvp_icd.json
env:
  RUSTICL_ENABLE: radeonsi
refuses:
  - families: [cdna]
    reason: it is for OpenCL beside Vulkan, and RADV does not support Instinct cards that have no graphics engine
    source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-25.0.7/src/amd/vulkan/radv_physical_device.c
  - targets: [gfx1013]
    reason: this release of Mesa does not know the chip
offers:
  - features: [opencl-1.1, opencl-1.2, opencl-3.0, images, spirv, vulkan]
simulator: mesa-25
cpuEnv:
  RUSTICL_ENABLE: llvmpipe
  VK_DRIVER_FILES: /usr/share/vulkan/lavapipe.json
