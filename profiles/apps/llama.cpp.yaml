version: 1
name: llama.cpp
aliases: [llama, llama-cli, llama-server]
summary: Large language models from GGUF files, on Vulkan or HIP
prefers: [vulkan]
unsuitable:
  rocm-5: its Debian release, trixie, has no llama.cpp
packages: [llama.cpp-tools, llama.cpp-tests]
parts:
  - api: vulkan
    packages: [libggml0-backend-vulkan]
  - api: hip
    needs: [hip]
    packages: [libggml0-backend-hip]
    refuses:
      - targets: [gfx902, gfx904, gfx909, gfx90c, gfx1011, gfx1012, gfx1013, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153]
        families: [gfx12]
        reason: Debian's HIP libraries have no code for this chip
prune:
  - /usr/libexec/x86_64-linux-gnu/llama.cpp-tests/*
keep:
  - /usr/libexec/x86_64-linux-gnu/llama.cpp-tests/test-backend-ops
files:
  - { asset: apps/checking.sh, path: /usr/local/lib/gpuenv/checking.sh }
  - { asset: apps/ggml/device.sh, path: /usr/local/lib/gpuenv/ggml/device.sh }
  - { asset: apps/ggml/weights.pl, path: /usr/local/lib/gpuenv/ggml/weights.pl }
  - { asset: apps/llama.cpp/check.sh, path: /usr/local/lib/gpuenv/llama.cpp/check.sh }
  - { asset: apps/llama.cpp/inference.sh, path: /usr/local/lib/gpuenv/llama.cpp/inference.sh }
  - { asset: apps/llama.cpp/make-model.pl, path: /usr/local/lib/gpuenv/llama.cpp/make-model.pl }
  - { asset: apps/llama.cpp/server.pl, path: /usr/local/lib/gpuenv/llama.cpp/server.pl }
  - { asset: apps/llama.cpp/predict.pl, path: /usr/local/lib/gpuenv/llama.cpp/predict.pl }
  - { asset: apps/llama.cpp/compare.pl, path: /usr/local/lib/gpuenv/llama.cpp/compare.pl }
  - { asset: apps/bench/measure-model.sh, path: /usr/local/lib/gpuenv/bench/measure-model.sh }
  - { asset: apps/bench/predictions.pl, path: /usr/local/lib/gpuenv/bench/predictions.pl }
measuresModel: { run: sh /usr/local/lib/gpuenv/bench/measure-model.sh, timeoutSeconds: 1800 }
checks:
  - run: sh /usr/local/lib/gpuenv/llama.cpp/check.sh compare
    simulated: sh /usr/local/lib/gpuenv/llama.cpp/check.sh compile
    timeoutSeconds: 600
  - name: inference
    run: sh /usr/local/lib/gpuenv/llama.cpp/inference.sh compare
    simulated: sh /usr/local/lib/gpuenv/llama.cpp/inference.sh compile
    timeoutSeconds: 600
