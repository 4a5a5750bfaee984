version: 1
name: vapoursynth
aliases: [nnedi3, nnedi3cl]
summary: Scripted video processing, with NNEDI3 on OpenCL
needs: [opencl-1.2, images]
# vspipe embeds Python. Only the -dev package names the library whatever Python's release.
packages: [python3-numpy, libpython3-dev]
prune: ["/usr/lib/*/libpython3*.a"]
# SNEEDIF is NNEDI3 on OpenCL, and mend-kernel.py is written for this release. znedi3 is NNEDI3 on the processor.
pip: ["vapoursynth>=81", "vapoursynth-sneedif==4.3", vapoursynth-znedi3]
files:
  - { asset: apps/writable-home.pth, path: /usr/lib/python3/dist-packages/gpuenv-writable-home.pth }
  - { asset: apps/checking.py, path: /usr/local/lib/gpuenv/vapoursynth/checking.py }
  - { asset: apps/vapoursynth/check.py, path: /usr/local/lib/gpuenv/vapoursynth/check.py }
  - { asset: apps/vapoursynth/double.vpy, path: /usr/local/lib/gpuenv/vapoursynth/double.vpy }
  - { asset: apps/vapoursynth/mend-kernel.py, path: /usr/local/lib/gpuenv/vapoursynth/mend-kernel.py }
pipSetup: python3 "$ASSETS/apps/vapoursynth/mend-kernel.py" "$SITE/vapoursynth/plugins/sneedif/libsneedif.so"
checks:
  - run: python3 /usr/local/lib/gpuenv/vapoursynth/check.py compare
    simulated: python3 /usr/local/lib/gpuenv/vapoursynth/check.py compile
