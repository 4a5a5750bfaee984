version: 1
id: cuda-build
title: The program was built for NVIDIA's CUDA or for the processor alone, and cannot use an AMD card
outsideOnly: true
explains: [cpu-fallback]
sources: [https://github.com/pytorch/pytorch/blob/main/c10/cuda/CUDAFunctions.cpp, https://github.com/pytorch/pytorch/blob/main/torch/cuda/__init__.py]
signs:
  - rank: 78
    any:
      - 'Found no NVIDIA driver|Torch not compiled with CUDA enabled|No CUDA GPUs are available'
      - 'PyTorch is not linked with support for (?:cuda|hip) devices|Cannot initialize CUDA without ATen_cuda'
      - 'CUDA driver version is insufficient|no CUDA-capable device is detected|cudaError(?:InsufficientDriver|NoDevice)'
      - '(?:Error|libraries): .{0,100}lib(?:cuda|cudart|cublas\w*|cudnn\w*|nvrtc|nvidia-ml|(?:torch|c10)_cuda)\.so[.\d]*: cannot open shared object'
      - 'could not select device driver "(?:nvidia)?" with capabilities|nvidia-container-cli: initialization error'
      - 'Could not find cuda drivers on your machine|failed call to cuInit'
    unless: [&nvidia 'GeForce|Quadro|\bRTX ?\d|Tesla [A-Z]\d']
    harmlessWith: [{ fact: gpu-works }]
  - rank: 77
    any: [&wheel '\btorch(?: version)?\W{1,4}\d[\w.]{1,30}\+(?:cu\d{2,3}|cpu)\b']
    with: [{ fact: about-amd }]
    unless: [*nvidia, 'torch.{0,40}\+rocm']
    harmlessWith: [{ fact: gpu-works }]
  - rank: 43
    guess: true
    check: python3 -c 'import torch; print("torch", torch.__version__)'
    any: [{ fact: torch-finds-no-gpu }]
    unless: [*nvidia, '\+rocm', { fact: gpu-works }]
fix:
  - say: "Replace PyTorch with its ROCm build, in the program's own environment. pytorch.org names the present index:"
    when: &torch 'torch|Found no NVIDIA driver|No CUDA GPUs are available'
    exceptCards: { families: [gfx6, gfx7, gfx8] }
    run: pip install --force-reinstall torch torchvision --index-url https://download.pytorch.org/whl/rocm6.4
  - say: PyTorch's ROCm builds have no code for this generation, so another wheel will not help.
    when: *torch
    cards: { families: [gfx6, gfx7, gfx8] }
  - say: "Give a container the card's devices, in place of --gpus or an nvidia driver:"
    when: 'device driver|nvidia-container'
    run: docker run --device /dev/kfd --device /dev/dri IMAGE
  - say: Take the program's ROCm (HIP), Vulkan or OpenCL build. No driver runs CUDA code on an AMD card.
    unless: *torch
