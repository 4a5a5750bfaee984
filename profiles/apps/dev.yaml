version: 1
name: dev
aliases: [devel, development]
summary: C and C++ compilers, make, and the headers and loader of the stack's APIs; hipcc under ROCm
packages: [gcc, g++, libc6-dev, make, pkgconf]
files:
  - { asset: apps/checking.sh, path: /usr/local/lib/gpuenv/checking.sh }
  - { asset: apps/dev/check.sh, path: /usr/local/lib/gpuenv/dev/check.sh }
  - { asset: apps/dev/examples.mk, path: /usr/local/share/gpuenv/examples/Makefile }
  - { asset: apps/dev/squares.h, path: /usr/local/share/gpuenv/examples/squares.h }
parts:
  - api: opencl
    packages: [ocl-icd-opencl-dev]
    files:
      - { asset: apps/dev/opencl.c, path: /usr/local/share/gpuenv/examples/opencl.c }
    checks:
      - name: opencl
        run: sh /usr/local/lib/gpuenv/dev/check.sh opencl compare
        simulated: sh /usr/local/lib/gpuenv/dev/check.sh opencl compile
  - api: vulkan
    packages: [libvulkan-dev, glslang-tools]
    files:
      - { asset: apps/dev/vulkan.cpp, path: /usr/local/share/gpuenv/examples/vulkan.cpp }
      - { asset: apps/dev/squares.comp, path: /usr/local/share/gpuenv/examples/squares.comp }
    checks:
      - name: vulkan
        run: sh /usr/local/lib/gpuenv/dev/check.sh vulkan compare
        simulated: sh /usr/local/lib/gpuenv/dev/check.sh vulkan compile
  - api: hip
    needs: [hip]
    files:
      - { asset: apps/dev/hip.hip, path: /usr/local/share/gpuenv/examples/hip.hip }
    checks:
      - name: hip
        run: sh /usr/local/lib/gpuenv/dev/check.sh hip compare
        simulated: sh /usr/local/lib/gpuenv/dev/check.sh hip compile
