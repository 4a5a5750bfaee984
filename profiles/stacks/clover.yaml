version: 1
name: clover
title: Clover
summary: Mesa's older OpenCL 1.1 driver; it has no images, and Mesa 25.2 dropped it
release: Mesa 25.0
suite: trixie
api: opencl
leastKernel:
  release: "4.20"
  source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-25.0.7/src/amd/common/ac_gpu_info.c
packages: [mesa-opencl-icd, clinfo]
bounds:
  mesa-opencl-icd: { atLeast: "25.0", below: "25.1" }
icd: mesa.icd
prune:
  # rusticl, and Clover's back ends for other cards, which come in the same package.
  - /etc/OpenCL/vendors/rusticl.icd
  - /usr/lib/x86_64-linux-gnu/libRusticlOpenCL*
  - /usr/lib/x86_64-linux-gnu/gallium-pipe/*
  - /usr/lib/clc/*
  # clang's headers for other processors.
  - /usr/lib/llvm-19/lib/clang/19/include/arm_*
  - /usr/lib/llvm-19/lib/clang/19/include/altivec.h
  - /usr/lib/llvm-19/lib/clang/19/include/hexagon_*
  - /usr/lib/llvm-19/lib/clang/19/include/hvx_*
  - /usr/lib/llvm-19/lib/clang/19/include/ppc_wrappers*
  - /usr/lib/llvm-19/lib/clang/19/include/vecintrin.h
keep:
  - /usr/lib/x86_64-linux-gnu/gallium-pipe/pipe_radeonsi.so
  - /usr/lib/clc/*-amdgcn-mesa-mesa3d.bc
compile:
  - name: smoke-opencl
    tools: [tcc, libc6-dev, opencl-c-headers]
    assets: [smoke]
    script: CC=tcc sh "$ASSETS/smoke/build.sh" opencl "$OUT/usr/local"
refuses:
  - families: [cdna, gfx10.1, gfx10.3, gfx11, gfx12]
    reason: Clover predates this generation, and Mesa serves it with rusticl
    source: https://github.com/NixOS/nixpkgs/issues/235023
offers:
  - families: [gfx6, gfx7, gfx8, gfx9]
    features: [opencl-1.1, fp64]
simulator: mesa-25
