version: 1
name: blender
aliases: [cycles]
summary: Blender 2.83, whose Cycles still renders through OpenCL, for GCN cards
installedOn:
  families: [gfx7, gfx8, gfx9]
# From the manual (https://docs.blender.org/manual/zh-hans/latest/render/cycles/gpu_rendering.html).
notInstalled:
  - families: [gfx6]
    fact: Cycles renders on AMD cards through HIP, from RDNA 1 (RX 5000) on, and its older OpenCL code turns GCN 1 away
    source: https://github.com/blender/blender/blob/v2.83.5/intern/cycles/device/opencl/opencl_util.cpp
    nearest: use your distribution's Blender, where Cycles renders on the processor, and EEVEE on the card
  - families: [cdna]
    fact: Cycles renders on AMD cards through HIP, from RDNA 1 (RX 5000) on, and does not support this one
    nearest: use your distribution's Blender, where Cycles renders on the processor
  - fact: Cycles supports RDNA cards through HIP, with ROCm 6.0 or later on the host
    nearest: use blender.org's own build, and choose HIP in its preferences; gpuenv doctor checks the host for ROCm
needs: [opencl-1.2]
unsuitable:
  rocm-5: Cycles has not been run under it, and its compiler is known to get some divisions wrong
# The libraries that must be the image's own, since the drivers load them too.
packages: [libgl1, libncursesw6]
compile:
  - name: blender
    tools: [patch, patchelf]
    # The last release of Debian's with a Blender that has OpenCL. Its importers and exporters use NumPy.
    borrow: { suite: bullseye, packages: [blender, python3-numpy] }
    assets: [apps/blender/gather.sh]
    # The image has its own C library and graphics drivers.
    prepare: |
      for deb in "$SOURCES"/*.deb; do
        case ${deb##*/} in libc6_* | libllvm* | libz3* | libgl1* | libglx* | libglvnd* | libncurses* | libtinfo*) continue ;; esac
        dpkg-deb --extract "$deb" .
      done
    patches: [patches/blender-cycles.patch]
    script: sh "$ASSETS/apps/blender/gather.sh" "$OUT/opt/blender"
files:
  - { asset: apps/blender/wrapper.sh, path: /usr/local/bin/blender, executable: true }
  - { asset: apps/blender/cycles_device.py, path: /opt/blender/2.83/scripts/startup/cycles_device.py }
  - { asset: apps/writable-folders.sh, path: /usr/local/lib/gpuenv/writable-folders.sh }
  - { asset: apps/checking.sh, path: /usr/local/lib/gpuenv/checking.sh }
  - { asset: apps/blender/check.sh, path: /usr/local/lib/gpuenv/blender/check.sh }
  - { asset: apps/blender/scene.py, path: /usr/local/lib/gpuenv/blender/scene.py }
  - { asset: apps/blender/compare.py, path: /usr/local/lib/gpuenv/blender/compare.py }
checks:
  - run: sh /usr/local/lib/gpuenv/blender/check.sh render
    simulated: sh /usr/local/lib/gpuenv/blender/check.sh list
    timeoutSeconds: 1800
