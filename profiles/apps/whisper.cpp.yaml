version: 1
name: whisper.cpp
aliases: [whisper, whisper-cli]
summary: Speech to text, on Vulkan or HIP
prefers: [vulkan]
unsuitable:
  rocm-5: its Debian release, trixie, has no whisper.cpp
packages: [whisper.cpp-tools]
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
files:
  - { asset: apps/checking.sh, path: /usr/local/lib/gpuenv/checking.sh }
  - { asset: apps/ggml/device.sh, path: /usr/local/lib/gpuenv/ggml/device.sh }
  - { asset: apps/ggml/weights.pl, path: /usr/local/lib/gpuenv/ggml/weights.pl }
  - { asset: apps/whisper.cpp/check.sh, path: /usr/local/lib/gpuenv/whisper.cpp/check.sh }
  - { asset: apps/whisper.cpp/make-model.pl, path: /usr/local/lib/gpuenv/whisper.cpp/make-model.pl }
  - { asset: apps/whisper.cpp/make-sound.pl, path: /usr/local/lib/gpuenv/whisper.cpp/make-sound.pl }
  - { asset: apps/whisper.cpp/compare.pl, path: /usr/local/lib/gpuenv/whisper.cpp/compare.pl }
checks:
  - run: sh /usr/local/lib/gpuenv/whisper.cpp/check.sh compare
    simulated: sh /usr/local/lib/gpuenv/whisper.cpp/check.sh compile
    timeoutSeconds: 600
