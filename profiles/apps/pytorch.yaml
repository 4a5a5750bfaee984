version: 1
name: pytorch
aliases: [torch]
summary: Debian's PyTorch, with torchvulkan as its back end for the card
installedOn:
  families: [gfx6, gfx7, gfx8, gfx9, gfx10.1, gfx10.3, gfx11, gfx12]
notInstalled:
  - fact: >-
      gpuenv's PyTorch works through Vulkan, which Instinct cards lack. PyTorch's own ROCm wheels are built for this
      target, though not in every release
    source: https://github.com/pytorch/pytorch/blob/main/.ci/docker/manywheel/build.sh
    nearest: install those wheels with pip; --need hip checks that ROCm works on the card, and --with tinygrad trains on it
needs: [vulkan]
packages: [python3-torch, python3-torchvision]
# Test programs, on which python3-torch depends.
prune: [/usr/lib/libtorch-test/*]
# https://github.com/zainsharief/torchvulkan, whose interface may change before 1.0.
pip: ["torchvulkan==0.2.*"]
files:
  - { asset: apps/writable-home.pth, path: /usr/lib/python3/dist-packages/gpuenv-writable-home.pth }
  - { asset: apps/pytorch/gpuenv_torch.py, path: /usr/lib/python3/dist-packages/gpuenv_torch.py }
  - { asset: apps/checking.py, path: /usr/local/lib/gpuenv/pytorch/checking.py }
  - { asset: apps/pytorch/check.py, path: /usr/local/lib/gpuenv/pytorch/check.py }
setup: |
  # The wheel asks for these libraries with no version in their names.
  for library in c10 torch torch_cpu torch_python; do
    ln -s "../python3/dist-packages/torch/lib/lib$library.so" /usr/lib/x86_64-linux-gnu/
  done
pipSetup: |
  # `import torch` calls the entry points of this group.
  about=$SITE/gpuenv_torch-1.dist-info
  mkdir "$about"
  printf 'Metadata-Version: 2.1\nName: gpuenv-torch\nVersion: 1\n' >"$about/METADATA"
  printf '[torch.backends]\nvulkan = gpuenv_torch:load\n' >"$about/entry_points.txt"
env:
  # torch.compile has no code generator for the device. With this, it leaves a model as it is.
  TORCH_COMPILE_DISABLE: "1"
checks:
  - run: python3 /usr/local/lib/gpuenv/pytorch/check.py compare
    simulated: python3 /usr/local/lib/gpuenv/pytorch/check.py compile
