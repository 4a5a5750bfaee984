version: 1
name: mesa
title: Mesa
summary: "OpenCL and Vulkan in one image: Mesa's rusticl and RADV"
release: Mesa 26
suite: forky
api: opencl
combines: [rusticl, vulkan]
leastKernel:
  release: "6.6"
  source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/amd/common/ac_gpu_info.c
packages: [mesa-opencl-icd, clinfo, mesa-vulkan-drivers, vulkan-tools]
bounds:
  mesa-opencl-icd: { atLeast: "26.1", below: "27" }
  mesa-vulkan-drivers: { atLeast: "26.1", below: "27" }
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
keep:
  - /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
  - /usr/lib/x86_64-linux-gnu/libvulkan_lvp.so
  - /usr/share/vulkan/icd.d/radeon_icd*
  - /usr/share/vulkan/icd.d/lvp_icd*
compile:
  - name: smoke-both
    tools: [gcc, libc6-dev, opencl-c-headers, libvulkan-dev, glslang-tools]
    assets: [smoke]
    script: CC=gcc sh "$ASSETS/smoke/build.sh" opencl+vulkan "$OUT/usr/local"
# lavapipe moves to where the loader does not look, so that an app that finds no card fails and does not crawl on the CPU.
setup: dpkg-divert --local --rename --divert /usr/share/vulkan/lavapipe.json --add /usr/share/vulkan/icd.d/lvp_icd.json
env:
  RUSTICL_ENABLE: radeonsi
  # rusticl calls a device "custom", which programs pass over, if its largest buffer is under both 1 GiB and a quarter of
  # its memory. With this Mesa that happens on an APU with little memory. See check_custom in rusticl's core/device.rs.
  RUSTICL_DEVICE_TYPE: gpu
refuses:
  - families: [cdna]
    reason: it is for OpenCL beside Vulkan, and RADV does not support Instinct cards that have no graphics engine
    source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/amd/vulkan/radv_physical_device.c
offers:
  - features: [opencl-1.1, opencl-1.2, opencl-3.0, images, spirv, vulkan]
simulator: mesa-26
cpuEnv:
  RUSTICL_ENABLE: llvmpipe
  RUSTICL_DEVICE_TYPE: cpu
  VK_DRIVER_FILES: /usr/share/vulkan/lavapipe.json
