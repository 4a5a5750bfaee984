version: 1
name: applications
recognise: []
facts:
  uses-opencl: ['OpenCL|\bCL_[A-Z_]{6,}|\bcl(?:Get|Create|Build|Enqueue)[A-Z]|Number of platforms|rusticl|\bClover\b|\(ran (?:clinfo|clpeak|darktable)']
  uses-hip:
    - '\bHIP\b|\bhip(?:cc|rtc|blas|Error|Malloc|Init|Get)|HIP_ERROR|amdhip|rocBLAS|MIOpen|ROCm (?:error|devices)|ROCm-capable'
    - 'torch|tensorflow|ggml[_-](?:cuda|hip)|library=rocm|source=amd_linux\.go|\bROCm\d\b'
  uses-vulkan: ['vulkan|\bRADV\b|\bvk(?:::|Create|Queue|Allocate|Enumerate|Wait)|\bVK_ERROR|\bqueueC=\d']
  vulkan-card: ['(?:deviceName ?=|ggml_vulkan: \d+ =|^\[\d|GPU id ?[:=] ?\d) ?\(?.{0,10}(?:AMD|Radeon)']
  gpu-works: [{ fact: vulkan-card }]
  in-service:
    - '\bsystemd\[1\]|\.service\b|^\[Service\]|\b(?:ollama|boinc|fah-client)\[\d+\]'
    - &boinc '\bBOINC\b|\w@Home\b(?![:/ ]?[~/$])|No usable GPUs found|\bOpenCL: AMD/ATI GPU \d'
  kept-from-card: [{ fact: rocm-finds-no-gpu }, { fact: opencl-finds-no-gpu }, { fact: open-denied }, { fact: no-queue }, 'no compatible GPUs|library=cpu|/dev/kfd.{0,40}No such file']
applications:
  - recognise: ['\(ran whisper|\bwhisper(?:\.cpp|[_-](?:init|model|backend|cli))']
    apps: [whisper.cpp]
  # Its models run under llama.cpp, and its installer makes it a service.
  - recognise: ['\bollama\b|source=(?:amd_linux|gpu|types|runner|routes|sched|server)\.go']
    apps: [ollama, llama.cpp]
    service: { unit: ollama, account: ollama }
  - recognise: ['\bllama(?:\.cpp|[_-](?:cli|server|bench|model|new|init|context))|\b(?:llm_)?load_tensors:|\bggml[_-](?:vulkan|cuda|init)']
    apps: [llama.cpp]
  - recognise: ['\bfah-?client|Folding@home']
    service: { unit: fah-client, account: fah-client }
  - recognise: [*boinc]
    apps: [boinc]
    service: { unit: boinc-client, account: boinc }
  - recognise: ['\bjellyfin\b']
    service: { unit: jellyfin, account: jellyfin }
  - recognise: ['hashcat|Backend Device ID #|ATTENTION! No OpenCL|No devices found/left']
    apps: [hashcat]
  - recognise: ['darktable|\[(?:dt_)?opencl_(?:init|device_init)\]']
    apps: [darktable]
  - recognise: ['ComfyUI']
    apps: [comfyui, stable-diffusion.cpp]
  - recognise: ['pyopencl']
    apps: [pyopencl]
  - recognise: ['tinygrad']
    apps: [tinygrad]
  - recognise: ['\b(?:py)?torch\b|TORCH_USE_HIP']
    apps: [pytorch]
  - recognise: ['\bblender\b']
    apps: [blender]
  - recognise: ['\bffmpeg\b|AVHWDeviceContext']
    apps: [ffmpeg]
  - recognise: ['\bCLBlast\b']
    apps: [clblast]
  - recognise: ['\bopenmm\b']
    apps: [openmm]
  - recognise: ['\bclpeak\b']
    apps: [clpeak]
  - recognise: ['\bsycl(?:::|-ls)']
    apps: [sycl]
  - recognise: ['(?:systemd\[1\]:|^\W?) (?!user@|systemd-)(?<unit>\w[\w@.-]{0,60})\.service(?:: (?:Main process|Failed)| - )']
    service: {}
