version: 1
name: ffmpeg
aliases: [ffprobe]
summary: Video filters on OpenCL and Vulkan, and VA-API for the card's video engine
prefers: [vulkan, images]
packages: [ffmpeg, mesa-va-drivers, vainfo]
files:
  - { asset: apps/checking.sh, path: /usr/local/lib/gpuenv/checking.sh }
  - { asset: apps/ffmpeg/filters.sh, path: /usr/local/lib/gpuenv/ffmpeg/filters.sh }
  - { asset: apps/ffmpeg/vaapi.sh, path: /usr/local/lib/gpuenv/ffmpeg/vaapi.sh }
checks:
  - name: vaapi
    run: sh /usr/local/lib/gpuenv/ffmpeg/vaapi.sh
    simulated: sh /usr/local/lib/gpuenv/ffmpeg/vaapi.sh
parts:
  - api: opencl
    needs: [opencl-1.2, images]
    checks:
      - name: opencl
        run: sh /usr/local/lib/gpuenv/ffmpeg/filters.sh opencl compare
        simulated: sh /usr/local/lib/gpuenv/ffmpeg/filters.sh opencl compile
  - api: vulkan
    needs: [vulkan]
    checks:
      - name: vulkan
        run: sh /usr/local/lib/gpuenv/ffmpeg/filters.sh vulkan compare
        simulated: sh /usr/local/lib/gpuenv/ffmpeg/filters.sh vulkan compile
