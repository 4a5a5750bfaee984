version: 1
name: tinygrad
summary: Trains and runs neural networks, on OpenCL
needs: [opencl-1.1]
packages: [python3-numpy]
# Its interface changes with each minor release.
pip: ["tinygrad==0.14.*"]
files:
  - { asset: apps/writable-home.pth, path: /usr/lib/python3/dist-packages/gpuenv-writable-home.pth }
  - { asset: apps/checking.py, path: /usr/local/lib/gpuenv/tinygrad/checking.py }
  - { asset: apps/tinygrad/check.py, path: /usr/local/lib/gpuenv/tinygrad/check.py }
env:
  # Otherwise tinygrad first tries an AMD driver of its own, and silently takes the processor if OpenCL fails.
  DEV: CL
checks:
  - run: python3 /usr/local/lib/gpuenv/tinygrad/check.py compare
    simulated: python3 /usr/local/lib/gpuenv/tinygrad/check.py compile
