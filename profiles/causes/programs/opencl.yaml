version: 1
name: OpenCL program output
recognise:
  - 'Number of (?:platforms|devices)|Platform (?:Name|(?:ID )?#\d)|Board name:|Device Name |Device (?:OpenCL C )?Version'
  - '\bCL_[A-Z_]{6,}|\bcl(?:GetPlatformIDs|GetDeviceIDs|BuildProgram|CreateContext)|\[(?:dt_)?opencl_\w+\]|OpenCL API \(|hashcat \(v?\d'
  - 'Starting BOINC client|OpenCL: AMD/ATI GPU|Backend Device ID #|Global memory bandwidth \(GBPS\)'
  # clinfo --raw, and with -l.
  - '#PLATFORMS|#DEVICES|\b0: (?:rusticl|Clover|AMD Accelerated|Portable Computing|NVIDIA CUDA|Intel\(R\) OpenCL)'
facts:
  mesa-device: [{ fact: opencl-device, like: 'rusticl|Clover|Mesa' }, 'Device[ _]Name .{0,80}\(radeonsi, ']
  # hashcat names a platform by its vendor.
  rocm-device: [{ fact: opencl-device, like: &rocm 'AMD Accelerated|Advanced Micro' }]
  rusticl-device: [{ fact: opencl-device, like: &rusticl 'rusticl|Mesa/X\.org' }]
  empty-rocm:
    - { fact: empty-platform, like: *rocm }
    - 'no devices found for.{0,60}AMD Accelerated'
  empty-rusticl:
    - { fact: empty-platform, like: *rusticl }
    - 'no devices found for.{0,40}rusticl'
  rocm-finds-no-gpu: [{ fact: empty-rocm }]
  no-queue: ['(?:command queue|clCreateCommandQueue).{0,40}(?:(?<![\w.])-6\b|OUT_OF_HOST_MEMORY)']
  gpu-works: [{ fact: opencl-device }, 'OpenCL: AMD/ATI GPU \d', '^Device: .{0,80}\(radeonsi, ', 'Device[ _]Name (?!.{0,60}(?:Ryzen|Athlon|APU|cpu)).{0,60}(?:gfx\d|Radeon)', 'opencl_init\] FINALLY: opencl.{0,40}is AVAILABLE', 'Status\.{3,}: (?:Cracked|Exhausted|Running)', 'Speed\.#\d+\.{3,}: [1-9]']
  opencl-finds-no-gpu:
    - 'clGetDeviceIDs.{0,40}(?:DEVICE_NOT_FOUND|\(-1\))|DEVICE_NOT_FOUND.{0,40}clGetDeviceIDs'
    - 'No devices found/left|No OpenCL(?:-capable| capable|-compatible)? (?:GPU )?devices? (?:were )?(?:found|available|detected)'
    - 'opencl_init\] (?:found 0 device|no suitable devices found)'
    - 'No usable GPUs found|missing (?:GPU type ATI|ATI GPU)|OpenCL.{0,40}CL_DEVICE_NOT_FOUND|Number of OpenCL supported GPUs: 0'
    - '(?:Number of devices:?|#DEVICES) 0\b'
  gpu-error:
    - 'CL_(?:BUILD_PROGRAM_FAILURE|OUT_OF_(?:RESOURCES|HOST_MEMORY)|INVALID_[A-Z_]+)'
    - 'create kernel : error -\d+|opencl_init\] FINALLY: opencl.{0,40}is NOT AVAILABLE'
  card: ['\((?:radeonsi, )?(?<chip>[a-z][a-z0-9_]{2,20})(?:,| /) (?:LLVM|DRM|ACO)', 'AMD (?<chip>[a-z][a-z0-9_]{2,20}) \(DRM ']
