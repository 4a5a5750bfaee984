version: 1
name: stable-diffusion.cpp
aliases: [sd.cpp, stable-diffusion]
summary: Pictures from Stable Diffusion, FLUX and other models, on Vulkan
needs: [vulkan]
packages: [python3-numpy, libgomp1]
# Debian lacks it, and stable-diffusion-cpp-python has no wheels. This is a Vulkan build with a command of its own,
# whose interface may change before 1.0: https://github.com/shakfu/cyllama
pip: ["cyllama-vulkan==0.7.*"]
files:
  - { asset: apps/checking.py, path: /usr/local/lib/gpuenv/stable-diffusion.cpp/checking.py }
  - { asset: apps/stable-diffusion.cpp/check.py, path: /usr/local/lib/gpuenv/stable-diffusion.cpp/check.py }
  - { asset: apps/stable-diffusion.cpp/make_model.py, path: /usr/local/lib/gpuenv/stable-diffusion.cpp/make_model.py }
checks:
  - run: python3 /usr/local/lib/gpuenv/stable-diffusion.cpp/check.py compare
    simulated: python3 /usr/local/lib/gpuenv/stable-diffusion.cpp/check.py compile
    timeoutSeconds: 600
