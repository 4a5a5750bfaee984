version: 1

# A wheel with such a file is refused. A loader of its own is no driver: pyopencl's finds the image's in /etc/OpenCL.
drivers:
  - what: an OpenCL driver
    files: '\.icd$|(^|/)lib(pocl|amdocl|intelocl|RusticlOpenCL|MesaOpenCL|oclgrind-rt)[^/]*\.so[^/]*$'
  - what: a Vulkan driver
    files: '(^|/)vulkan/icd\.d/[^/]+\.json$|(^|/)(libvulkan_(radeon|lvp)|amdvlk64)[^/]*\.so[^/]*$'
  - what: a ROCm runtime
    files: '(^|/)lib(amdhip64|hsa-runtime64)[^/]*\.so[^/]*$'

cuda:
  # Packages that only NVIDIA's cards can use. nvidia-ml-py is a small binding that many tools need.
  libraries: '^(nvidia-(?!ml-py)|cuda-toolkit$|cupy-cuda|jax-cuda)'
  # Wheels that are CUDA builds by their names. PyPI's own torch for Linux is one.
  builds: '^torch-[\d.]+-|\+cu\d+-'
  advice:
    torch: >-
      Take the app pytorch in its place (gpuenv add pytorch, or --with pytorch), which also serves the packages that
      need torch; or tinygrad; or, for the processor alone, PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu

# Suggested for a name that the index lacks. An index offers no search.
wellKnown: [
    accelerate, datasets, diffusers, einops, fastapi, flask, gguf, gradio, huggingface-hub, ipython, jax, jupyter,
    jupyterlab, keras, llama-cpp-python, matplotlib, networkx, notebook, numba, numpy, onnx, onnxruntime,
    opencv-python, opencv-python-headless, openmm, pandas, pillow, polars, pyclblast, pydantic, pyopencl, pytest,
    pyvkfft, pyyaml, reikna, requests, rich, safetensors, scikit-image, scikit-learn, scipy, seaborn, sentencepiece,
    setuptools, sympy, taichi, tensorflow, tiktoken, timm, tinygrad, tokenizers, torch, torchaudio, torchvision, tqdm,
    transformers, vapoursynth, wgpu,
  ]

# What people type, and the package that they mean.
otherNames:
  bs4: beautifulsoup4
  cv2: opencv-python-headless
  opencv: opencv-python-headless
  pil: pillow
  pytorch: torch
  skimage: scikit-image
  sklearn: scikit-learn
  yaml: pyyaml
