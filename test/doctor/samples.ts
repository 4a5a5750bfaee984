// Written for these tests, in the forms that the programs print. Each is [card or "", text].

const clinfo = (...platforms) =>
  [
    `Number of platforms                               ${platforms.length}`,
    ...platforms.map(([name, version]) => `  Platform Name       ${name}\n  Platform Version       ${version}`),
    ...platforms.map(([name, , ...devices]) =>
      [`\n  Platform Name       ${name}`, `Number of devices       ${devices.length}`, ...devices].join("\n"),
    ),
    "\nNULL platform behavior\n  clGetPlatformInfo(NULL, CL_PLATFORM_NAME, ...)  No platform",
    "  clCreateContextFromType(NULL, CL_DEVICE_TYPE_CPU)  No devices found in platform",
  ].join("\n");
const rocm = (...devices) => ["AMD Accelerated Parallel Processing", "OpenCL 2.1 AMD-APP (3635.0)", ...devices];
const rusticl = (...devices) => ["rusticl", "OpenCL 3.0", ...devices];
const clover = (...devices) => ["Clover", "OpenCL 1.1 Mesa 24.2.8", ...devices];
const device = (name, images = "Yes") => `  Device Name       ${name}\n  Image support       ${images}`;
const rx570 = "AMD Radeon RX 570 Series (radeonsi, polaris10, LLVM 19.1.7, DRM 3.57, 6.8.0)";
const noBitcode =
  "fatal error: cannot open file '/usr/lib64/clc/gfx1012-amdgcn-mesa-mesa3d.bc': No such file or directory";

const agent = (name, board, type) =>
  `Agent 1\n  Name:     ${name}\n  Marketing Name:     ${board}\n  Device Type:     ${type}`;
const rocminfo = (...gpus) =>
  [
    "ROCk module is loaded\nHSA Agents",
    agent("AMD Ryzen 7 7840U w/ Radeon 780M Graphics", "AMD Ryzen 7 7840U w/ Radeon 780M Graphics", "CPU"),
    ...gpus.map(([name, board]) => agent(name, board, "GPU")),
    "*** Done ***",
  ].join("\n");
const denied = "Unable to open /dev/kfd read-write: Permission denied";
const started = "[    4.1] [drm] Initialized amdgpu 3.57.0 20150101 for 0000:0a:00.0 on minor 0";

export const failing = {
  "pcie-atomics": [
    ["", "Unable to open /dev/kfd read-write: Cannot allocate memory"],
    ["", "Mar 03 09:10:11 tower kernel: kfd kfd: amdgpu: skipped device 1002:67ef, PCI rejects atomics 730<0"],
    ["gfx803", rocminfo()],
    ["gfx803", "hsa api call failure at line 900, file: rocminfo.cc. Call returned 4104"],
  ],
  "asic-not-in-kfd": [
    ["", "[ 3.2] kfd kfd: amdgpu: TAHITI  not supported in kfd"],
    ["gfx600", clinfo(rocm())],
  ],
  "kernel-too-old": [
    ["", "[ 2.2] kfd kfd: DID 731f is missing in supported_devices\n[ 2.2] kfd kfd: kgd2kfd_probe failed"],
    ["", "kfd kfd: amdgpu: GC IP 0b0500  not supported in kfd"],
    ["", "HSA Error:  Incompatible kernel and userspace, Navi 10 disabled. Upgrade amdgpu."],
    ["gfx1100", "Linux version 5.15.0-91-generic\namdgpu 0000:03:00.0: amdgpu: Fatal error during GPU init"],
  ],
  "kernel-regression": [
    ["gfx803", "[drm] scheduler comp_1.0.3 is not ready, skipping"],
    ["gfx803", "Linux box 6.13.4-arch1-1 #1 SMP\nSegmentation fault (core dumped)"],
  ],
  "radeon-driver": [
    ["gfx701", "[ 2.0] radeon 0000:01:00.0: VRAM: 4096M 0x0000000000000000"],
    ["", "01:00.0 VGA compatible controller [0300]: AMD [1002:6658]\n\tKernel driver in use: radeon"],
    ["", "amdgpu 0000:01:00.0: amdgpu: CIK support provided by radeon."],
    ["", "amdgpu_device_initialize: DRM version is 2.50.0 but this driver is only compatible with 3.x.x."],
  ],
  "amdgpu-not-loaded": [
    ["", "ROCk module is NOT live, possibly no GPU devices"],
    ["", "ERROR:root:Driver not initialized (amdgpu not found in modules)"],
    ["", "[ 0.0] Command line: BOOT_IMAGE=/vmlinuz ro quiet nomodeset"],
    ["", "Kernel driver in use: vfio-pci\nKernel modules: amdgpu"],
  ],
  "dkms-broken": [
    ["", "modprobe: ERROR: could not insert 'amdgpu': Key was rejected by service"],
    ["", "[ 5.0] amdkcl: disagrees about version of symbol module_layout"],
    ["", "Autoinstall on 6.14.0-27-generic failed for module(s) amdgpu(10)."],
    ["", "amdgpu/6.8.5-2009582.24.04: added\nROCk module is NOT loaded, possibly no GPU devices"],
  ],
  "firmware-missing": [
    ["", "amdgpu 0000:03:00.0: firmware: failed to load amdgpu/navi14_sos.bin (-2)"],
    ["", "[drm:amdgpu_pci_probe [amdgpu]] *ERROR* amdgpu requires firmware installed"],
  ],
  "kfd-missing": [
    ["", "Error: stat /dev/kfd: no such file or directory"],
    [
      "",
      'level=ERROR msg="amdgpu devices detected but permission problems block access" error="kfd driver not loaded."',
    ],
  ],
  "device-permission": [
    ["", clinfo(clover())],
    ["", `${denied}\nmira is not member of "render" group, the default DRM access group.`],
    ["", "MESA: error: failed to open /dev/dri/renderD128: Permission denied"],
    ["gfx803", `${denied}\n${clinfo(rocm())}`],
  ],
  "rootless-groups": [
    ["", `${denied}\nmira is member of nobody group`],
    ["", "crw-rw----. 1 nobody nogroup 235, 0 Jan  2 10:00 /dev/kfd"],
    ["", `$ podman run --device /dev/kfd example rocminfo\n${denied}`],
  ],
  "group-name-missing": [["", "Error: looking up supplemental groups for container 1f2e: Unable to find group video"]],
  selinux: [
    ["", `${denied}\navc:  denied  { read write } for  pid=7 comm="rocminfo" name="kfd" tclass=chr_file permissive=0`],
    ["", "SELinux is preventing python3 from map access on the chr_file /dev/kfd."],
  ],
  "no-platform": [
    ["", "Number of platforms                               0"],
    ["", "ERROR: clGetPlatformIDs(-1001)"],
    ["", "pyopencl._cl.LogicError: clGetPlatformIDs failed: PLATFORM_NOT_FOUND_KHR"],
    ["gfx803", "Platform #0: Portable Computing Language\n `-- Device #0: cpu-haswell-AMD Ryzen 5 2600"],
  ],
  "stale-icd": [
    [
      "",
      "dlerror: libamdocl-orca64.so: cannot open shared object file: No such file or directory\nERROR: clGetPlatformIDs(-1001)",
    ],
  ],
  "icd-conflict": [["", ": CommandLine Error: Option 'use-dbg-addr' registered more than once!"]],
  "rusticl-not-enabled": [
    ["", clinfo(rusticl())],
    ["", "Platform #0: rusticl"],
    ["", clinfo(rusticl(device("llvmpipe (LLVM 19.1.7, 256 bits)")))],
    ["", "[opencl_init] no devices found for Mesa/X.org (vendor) - rusticl (name)\n[opencl_init] found 0 device"],
  ],
  "clover-libclc": [["", `${clinfo(clover(device("AMD Radeon RX 5500 XT (navi14, LLVM 15.0.7)")))}\n${noBitcode}`]],
  "clover-no-images": [
    ["", "[opencl_init] discarding device 0 `AMD POLARIS11' due to missing image support."],
    ["", "[dt_opencl_device_init]\n *** The OpenCL driver doesn't provide image support. See also 'clinfo' output ***"],
  ],
  "rocm-rejects-gfx8": [
    ["gfx803", "Number of devices:   0"],
    ["", `${rocminfo(["gfx803", "Radeon RX 570 Series"])}\n${clinfo(rocm())}`],
    ["gfx803", "Platform #0: AMD Accelerated Parallel Processing"],
    ["", ":1:rocdevice.cpp :653 : Unsupported HSA device gfx803 (PCI ID 67df) for ISA amdgcn-amd-amdhsa--gfx803"],
  ],
  "opencl-version": [
    ["gfx803", "input.cl:9:3: error: implicit declaration of function 'enqueue_kernel' is invalid in OpenCL"],
    ["", "clBuildProgram(-cl-std=CL2.0): CL_INVALID_BUILD_OPTIONS"],
  ],
  "arch-missing": [
    ["", "rocBLAS error: Cannot read TensileLibrary.dat: Illegal seek for GPU arch : gfx90c"],
    [
      "gfx1032",
      "RuntimeError: HIP error: invalid device function\nCompile with `TORCH_USE_HIP_DSA` to enable assertions.",
    ],
    ["", 'level=WARN msg="amdgpu is not supported" gpu=0 gpu_type=gfx1010 library=/usr/lib/ollama'],
  ],
  "override-wrong": [
    ["", rocminfo(["gfx1030", "Radeon RX 580 Series"])],
    ["gfx803", "me@pc:~$ HSA_OVERRIDE_GFX_VERSION=10.3.0 python train.py\nMemory access fault by GPU node-1"],
    ["", "HSA_OVERRIDE_GFX_VERSION gfx1030 is invalid"],
    ["", 'env="map[HIP_VISIBLE_DEVICES: HSA_OVERRIDE_GFX_VERSION:\\"10.3.0\\" NO_PROXY:]"\nhipErrorNoDevice'],
    ["", 'environment:\n  - HSA_OVERRIDE_GFX_VERSION="10.3.0"\nhipErrorNoDevice'],
  ],
  "igpu-selected": [
    ["gfx1100", "rocBLAS error: Cannot read TensileLibrary.dat: No such file or directory for GPU arch : gfx1036"],
    [
      "",
      "Device 0: Radeon RX 7900 XT, compute capability 11.0\nDevice 1: AMD Radeon Graphics, compute capability 10.3\nROCm error: invalid device function\n  current device: 1",
    ],
  ],
  "wrong-results": [
    ["", "  MUL_MAT(type_a=f16,m=16): [MUL_MAT] NMSE = 0.731 > 0.000500000 FAIL"],
    ["gfx803", "Epoch 2/5 - loss: nan - accuracy: 0.0980"],
  ],
  "nixos-option": [
    ["", "error: The option `hardware.graphics' does not exist. Definition values:"],
    ["", "error: 'rocm-opencl-icd' has been renamed to/replaced by 'rocmPackages.clr.icd'"],
  ],
  "gpu-job-timeout": [
    ["", "[drm:amdgpu_job_timedout [amdgpu]] *ERROR* ring comp_1.0.1 timeout, last signaled seq=4, last emitted seq=6"],
    ["gfx803", "Linux box 6.13.4\nradv/amdgpu: The CS has been cancelled. This context is guilty of a soft recovery."],
    ["", "vkWaitForFences failed -4"],
  ],
  "gpu-memory-fault": [
    ["", "Memory access fault by GPU node-2 (Agent handle: 0x1) on address 0x2000. Reason: Unknown."],
    ["", "amdgpu 0000:09:00.0: GPU fault detected: 146 0x0000480c\namdgpu: ring gfx timeout, signaled seq=1"],
  ],
  "out-of-memory": [
    ["", "frob: ROCm pool of 2 GiB failed: out of memory"],
    [
      "",
      "ggml_backend_cuda_buffer_type_alloc_buffer: allocating 9000.00 MiB on device 0: cudaMalloc failed: out of memory",
    ],
    ["", "radv/amdgpu: Not enough memory for command submission.\nvk::Queue::submit: ErrorDeviceLost"],
    ["", "pyopencl._cl.MemoryError: clEnqueueNDRangeKernel failed: MEM_OBJECT_ALLOCATION_FAILURE"],
  ],
  "cuda-build": [
    ["", "AssertionError: Torch not compiled with CUDA enabled"],
    ["", "ImportError: libcudart.so.12: cannot open shared object file: No such file or directory"],
  ],
  "cpu-fallback": [
    ["", "load_tensors: offloaded 0/29 layers to GPU"],
    ["", 'level=INFO source=types.go:60 msg="inference compute" id=cpu library=cpu'],
  ],
  "compiler-headers-missing": [
    ["", "/opt/rocm/llvm/include/__clang_hip_cmath.h:9:2: error: \"Could not find standard C++ header 'cmath'.\""],
    ["", "saxpy.cpp:1:10: fatal error: 'hip/hip_runtime.h' file not found"],
  ],
  "rocm-library-missing": [
    ["", "./saxpy: error while loading shared libraries: librocsparse.so.1: cannot open shared object file"],
    ["", "/usr/bin/ld: cannot find -lhipblas"],
  ],
  "host-library-missing": [
    ["", "rocminfo: error while loading shared libraries: libnuma.so.1: cannot open shared object file"],
    ["", 'openat(AT_FDCWD, "/opt/rocm/lib/libelf.so.1", O_RDONLY|O_CLOEXEC) = -1 ENOENT (No such file or directory)'],
  ],
  "libstdcxx-too-old": [
    ["", "ld: librocfft.so: undefined reference to `std::ios_base_library_init()@GLIBCXX_3.4.32'"],
    ["", "libGL error: failed to load driver: radeonsi"],
    [
      "",
      "ImportError: /opt/conda/lib/libstdc++.so.6: version `CXXABI_1.3.15' not found (required by libamdhip64.so.6)",
    ],
  ],
  "llvm-conflict": [["", "Blender 4.0\nmesa: CommandLine Error: Option 'debug-counter' registered more than once!"]],
  "executable-stack": [
    ["", "ImportError: libhiprtc.so: cannot enable executable stack as shared object requires: Invalid argument"],
  ],
  "device-libs-not-found": [
    ["", "clang++: error: cannot find ROCm device library for ABI version 5; provide its path"],
  ],
  "device-libs-not-linked": [["", "ld.lld: error: undefined hidden symbol: __ocml_sqrt_f32"]],
  "hipblaslt-unsupported": [
    ["", "RuntimeError: Attempting to use hipBLASLt on a unsupported architecture!"],
    ["", "rocblaslt error: Could not load /opt/rocm/lib/hipblaslt/library/TensileLibrary_lazy_gfx1030.dat"],
  ],
  "vulkan-no-driver": [
    ["", "ERROR: [Loader Message] Code 0 : vkCreateInstance: Found no drivers!"],
    ["", "GPU0:\n\tdeviceName = llvmpipe (LLVM 17.0.6, 256 bits)"],
  ],
  "service-restricted": [
    ["", "May 02 10:00:00 box ollama[70]: open /dev/kfd: operation not permitted"],
    ["", "[Service]\nPrivateDevices=yes\nggml_cuda_init: no ROCm-capable device is detected"],
  ],
};

export const working = {
  vulkaninfo:
    "GPU0:\ndeviceName = AMD Radeon RX 470 (RADV POLARIS10)\nGPU1:\ndeviceName = llvmpipe (LLVM 17.0.6, 256 bits)",
  "BOINC, which tries other makers' libraries first": [
    "[coproc] NVIDIA: libcuda.so: cannot open shared object file: No such file or directory",
    "[coproc] ATI: libaticalrt.so: cannot open shared object file: No such file or directory",
    "OpenCL: AMD/ATI GPU 0: gfx1032 (driver version 3602.0)",
  ].join("\n"),
  "ComfyUI, with PyTorch's remark on hipBLASLt":
    "Device: cuda:0 AMD Radeon RX 6800 : native\nUserWarning: Attempting to use hipBLASLt on an unsupported architecture! Overriding blas backend to hipblas",
  "a trace in which the loader finds its library at the second try": [
    'openat(AT_FDCWD, "/opt/rocm/lib/libelf.so.1", O_RDONLY|O_CLOEXEC) = -1 ENOENT (No such file or directory)',
    'openat(AT_FDCWD, "/usr/lib/libelf.so.1", O_RDONLY|O_CLOEXEC) = 3',
    started,
  ].join("\n"),
  "a device with no platform above it": device(rx570),
  "an empty rusticl beside ROCm": clinfo(rocm(device("gfx900:xnack-")), rusticl()),
  "an empty ROCm beside rusticl": clinfo(rusticl(device(rx570)), rocm()),
  "Clover alone": clinfo(clover(device(rx570, "No")), rusticl()),
  "Clover's build log beside ROCm": `${clinfo(rocm(device("gfx1012")), clover(device("AMD Radeon RX 5500")))}\n${noBitcode}`,
  "clinfo -l": "Platform #0: Clover\nPlatform #1: rusticl\n `-- Device #0: AMD Radeon RX 570 Series",
  "AMD's clinfo":
    "Number of platforms:\t\t 1\n  Platform Name:\t\t AMD Accelerated Parallel Processing\nNumber of devices:\t\t 1\n  Device Type:\t\t CL_DEVICE_TYPE_GPU\n  Board name:\t\t Radeon RX Vega\n  Name:\t\t gfx900",
  "a sound override": rocminfo(["gfx1030", "AMD Radeon RX 6700 XT"]),
  "an iGPU after the card": rocminfo(["gfx1100", "Radeon RX 7900 XTX"], ["gfx1036", "AMD Radeon Graphics"]),
  "rocminfo's remark on groups": `mira is not member of "video" group\n${rocminfo(["gfx900", "Radeon RX Vega"])}`,
  "a kernel log with harmless lines": [
    "[ 3.0] amdgpu 0000:0a:00.0: Direct firmware load for amdgpu/navi10_ta.bin failed with error -2",
    "[ 3.0] amdgpu 0000:0a:00.0: amdgpu: PCIE atomic ops is not supported",
    "[ 3.1] amdkcl: module verification failed: signature and/or required key missing - tainting kernel",
    "[ 3.2] iwlwifi 0000:04:00.0: Direct firmware load for iwl-debug-yoyo.bin failed with error -2",
    "[ 3.9] kfd kfd: amdgpu: added device 1002:731f",
    started,
  ].join("\n"),
  "an old display card beside a compute card": `kfd kfd: amdgpu: OLAND  not supported in kfd\nkfd kfd: amdgpu: added device 1002:687f\n${started}`,
  hashcat:
    "OpenCL API (OpenCL 3.0 ) - Platform #1 [Mesa/X.org]\nOpenCL API (OpenCL 2.1 AMD-APP (3602.0)) - Platform #2 [Advanced Micro Devices, Inc.]\n* Device #1: AMD Radeon VII, 16256/16368 MB, 60MCU",
  darktable:
    "[opencl_init] no devices found for Mesa/X.org (vendor) - rusticl (name)\n[opencl_init] FINALLY: opencl is AVAILABLE and ENABLED.",
  ollama: [
    'msg="server config" env="map[HIP_VISIBLE_DEVICES: HSA_OVERRIDE_GFX_VERSION: HTTPS_PROXY:]"',
    'source=amd_linux.go:60 error="amdgpu version file missing: stat /sys/module/amdgpu/version: no such file or directory"',
    'source=amd_linux.go:378 msg="amdgpu is not supported" gpu=1 gpu_type=gfx1036',
    'source=types.go:130 msg="inference compute" id=0 library=rocm compute=gfx1100',
  ].join("\n"),
};
