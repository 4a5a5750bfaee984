// Made-up hosts, in the forms that each program prints. `gpus` is each card's target, or its status where it has none.

const amd = "Advanced Micro Devices, Inc. [AMD/ATI]";
const rx580 = "Ellesmere [Radeon RX 470/480/570/570X/580/580X/590]";
const navi22 = "Navi 22 [Radeon RX 6700/6700 XT/6750 XT / 6800M/6850M XT]";

const agent = (number, fields) => `*******
Agent ${number}
*******
${Object.entries(fields)
  .map(([label, value]) => `  ${`${label}:`.padEnd(25)}${value}`)
  .join("\n")}
  ISA Info:
${fields.Name.startsWith("gfx") ? `    ISA 1\n      Name:                    amdgcn-amd-amdhsa--${fields.Name}:xnack-\n    ISA 2\n      Name:                    amdgcn-amd-amdhsa--gfx10-3-generic` : ""}`;
const cpuAgent = agent(1, {
  Name: "AMD Ryzen 5 2400G with Radeon Vega Graphics",
  "Marketing Name": "AMD Ryzen 5 2400G with Radeon Vega Graphics",
  "Vendor Name": "CPU",
  "Device Type": "CPU",
  "Chip ID": "5597(0x15dd)",
  BDFID: "1536",
});
const gpuAgent = (number, name, board, id, location) =>
  agent(number, {
    Name: name,
    "Marketing Name": board,
    "Vendor Name": "AMD",
    "Device Type": "GPU",
    "Chip ID": `${Number.parseInt(id, 16)}(0x${id})`,
    BDFID: String(location),
  });

export const pastes = {
  lspci: {
    text: `00:00.0 Host bridge: Advanced Micro Devices, Inc. [AMD] Renoir/Cezanne Root Complex
00:02.0 VGA compatible controller: Intel Corporation HD Graphics 630 (rev 04)
01:00.0 PCI bridge: ${amd} Navi 10 XL Upstream Port of PCI Express Switch (rev c1)
03:00.0 VGA compatible controller: ${amd} ${navi22} (rev c1)
03:00.1 Audio device: ${amd} Ellesmere [Radeon RX 580]
05:00.0 3D controller: NVIDIA Corporation GM108M [GeForce 930MX] (rev a2)
07:00.0 Display controller: ${amd} Device 6660 (rev 83)
08:00.0 VGA compatible controller: ${amd} Vega 10 XL/XT [Radeon RX Vega 56/64] (rev c3)
09:00.0 VGA compatible controller: ${amd} Picasso/Raven 2 [Radeon Vega Series / Radeon Vega Mobile Series] (rev c8)`,
    gpus: ["gfx1031", "gfx602", "gfx900", "gfx902"],
    slots: ["0000:03:00.0", "0000:07:00.0", "0000:08:00.0", "0000:09:00.0"],
  },
  "lspci -n": {
    text: `00:02.0 0300: 8086:5912 (rev 04)
02:00.0 0604: 1002:1478 (rev c1)
04:00.0 0300: 1002:7480 (rev cf)
\tSubsystem: 1002:67df
04:00.1 0403: 1002:ab30
c1:00.0 1200: 1002:74a1`,
    gpus: ["gfx1102", "no-profile"],
  },
  "lspci -vnnk -D": {
    text: `0001:03:00.0 VGA compatible controller [0300]: ${amd} ${rx580} [1002:67df] (rev ef) (prog-if 00 [VGA controller])
\tSubsystem: ${amd} Radeon RX Vega 56 [1002:687f]
\tKernel driver in use: amdgpu
0002:03:00.0 Display controller [0380]: ${amd} Device [1002:740f] (rev 02)
0002:04:00.0 VGA compatible controller [0300]: ${amd} Device [1002:7fe0] (rev c0)`,
    gpus: ["gfx803", "gfx90a", "no-profile"],
    slots: ["0001:03:00.0", "0002:03:00.0", "0002:04:00.0"],
  },
  "lspci with an old database": {
    text: `00:01.0 VGA compatible controller: Advanced Micro Devices [AMD] nee ATI Device 9641
01:00.0 VGA compatible controller: ATI Technologies Inc RV370 [Radeon X300]
01:00.1 Display controller: ATI Technologies Inc RV370 [Radeon X300] (Secondary)
02:00.0 VGA compatible controller: Advanced Micro Devices [AMD] nee ATI Pitcairn XT [Radeon HD 7870]`,
    gpus: ["pre-gcn", "pre-gcn", "gfx601"],
  },
  "lspci, wrapped by mail": {
    text: `03:00.0 VGA compatible controller: Advanced Micro Devices, Inc.
[AMD/ATI] Bonaire XTX [Radeon R7 260X/360]
04:00.0 VGA compatible controller [0300]: ${amd}
Device [1002:73ff] (rev c7)`,
    gpus: ["gfx704", "gfx1032"],
  },
  "lspci with IOMMU groups": {
    text: `IOMMU Group 14 0a:00.0 VGA compatible controller [0300]: ${amd} Fiji [Radeon R9 FURY / NANO Series] [1002:7300] (rev cb)
IOMMU Group 15 0a:00.1 Audio device [0403]: ${amd} Fiji HDMI/DP Audio [Radeon R9 Nano / FURY/FURY X] [1002:aae8]`,
    gpus: ["gfx803"],
  },
  "lspci -mm": {
    text: `01:00.0 "VGA compatible controller" "${amd}" "${rx580}" -re7 -p00 "XFX Pine Group Inc." "Radeon RX 580"
01:00.1 "Audio device" "${amd}" "Ellesmere [Radeon RX 580]" -p00 "XFX Pine Group Inc." "Device aaf0"
02:00.0 "0300" "1002" "66af" -rc1 "1002" "081e"
03:00.0 "Display controller [0380]" "${amd} [1002]" "Device [738c]" "" ""`,
    gpus: ["gfx803", "gfx906", "gfx908"],
  },
  "lspci -vmm": {
    text: `Slot:\t06:00.0\nClass:\tVGA compatible controller\nVendor:\t${amd}\nDevice:\tLucienne\nSVendor:\tLenovo\nRev:\tc1\n
Slot:\t06:00.1\nClass:\tAudio device\nVendor:\t${amd}\nDevice:\tRenoir Radeon High Definition Audio Controller`,
    gpus: ["gfx90c"],
  },
  "lspci -tv": {
    text: `-[0000:00]-+-00.0  Advanced Micro Devices, Inc. [AMD] Raven/Raven2 Root Complex
           +-01.0  ${amd} Kaveri [Radeon R7 Graphics]
           +-01.1-[01-03]----00.0-[02-03]----00.0-[03]--+-00.0  ${amd} ${navi22}
           |                                            \\-00.1  ${amd} Navi 21/23 HDMI/DP Audio Controller
           +-03.0-[05]--+-00.0  ${amd} Device 67df
           |            \\-00.1  ${amd} Ellesmere [Radeon RX 580]
           +-11.0  ${amd} SB7x0/SB8x0/SB9x0 SATA Controller [AHCI mode]
           \\-1c.0-[07]----00.0  ${amd} Vega 20 [Radeon VII]`,
    gpus: ["gfx700", "gfx1031", "gfx803", "gfx906"],
    slots: [undefined, "0000:03:00.0", "0000:05:00.0", "0000:07:00.0"],
  },
  "inxi 2": {
    text: `Graphics:  Card-1: Advanced Micro Devices [AMD/ATI] Mullins [Radeon R4/R5 Graphics]
           bus-ID: 00:01.0
           Card-2: Advanced Micro Devices [AMD/ATI] Device 6900
           Display Server: X.Org 1.18.4 drivers: ati
           GLX Renderer: Gallium 0.4 on AMD MULLINS (DRM 2.49.0, LLVM 3.8.0)
Audio:     Card-1 Advanced Micro Devices [AMD/ATI] Ellesmere [Radeon RX 580]`,
    gpus: ["gfx703", "gfx802"],
    slots: ["0000:00:01.0", undefined],
  },
  "inxi 3, wrapped": {
    text: `CPU:
  Info: 6-core model: AMD Ryzen 5 5600G with Radeon Graphics bits: 64
Graphics:
  Device-1: Advanced Micro Devices [AMD/ATI]
    Baffin [Radeon RX 460/560D / Pro
    450/455/460/555/555X/560/560X] vendor: ASUSTeK Phoenix driver: amdgpu v: kernel bus-ID:
    01:00.0
  Device-2: AMD Cezanne driver: amdgpu v: kernel
  Device-3: AMD Cezanne driver: amdgpu v: kernel
  Device-4: Chicony Camera driver: uvcvideo type: USB
  Device-5: AMD vendor: Sapphire driver: amdgpu
    chip-ID: 1002:7550 class-ID: 0300
  Display: x11 server: X.Org v: 21.1.8 driver: X: loaded: amdgpu
  API: OpenGL v: 4.6 renderer: AMD Radeon RX 560 Series (polaris11 LLVM 15.0.7 DRM 3.49 6.1.0)
Audio:
  Device-1: AMD Rembrandt driver: snd_hda_intel
Network:
  Device-1: AMD RZ616 driver: mt7921e`,
    gpus: ["gfx803", "gfx90c", "gfx90c", "gfx1201"],
    slots: ["0000:01:00.0", undefined, undefined, undefined],
  },
  "inxi, piped": {
    text: `\x0312Graphics\x03\n  \x0312Device-1\x03 AMD Navi 24 [Radeon RX 6400/6500 XT/6500M] \x0312driver\x03 amdgpu \x0312bus-ID\x03 03:00.0
  \x0312Display\x03 wayland`,
    gpus: ["gfx1034"],
    slots: ["0000:03:00.0"],
  },
  "inxi that names only the renderer": {
    text: `Graphics:  Device-1: AMD driver: amdgpu v: kernel
           OpenGL: renderer: AMD Radeon Graphics (rembrandt LLVM 15.0.7 DRM 3.49 6.1.0) v: 4.6 Mesa 22.3.6`,
    gpus: ["gfx1035"],
  },
  rocminfo: {
    text: [
      "ROCk module is loaded\nHSA Agents",
      cpuAgent,
      gpuAgent(2, "gfx902", "AMD Ryzen 5 2400G with Radeon Vega Graphics", "15dd", 1536),
      gpuAgent(3, "gfx1030", "AMD Radeon Graphics", "73df", 768),
      gpuAgent(4, "gfx1250", "", "7fe0", 1024),
      agent(5, { Name: "aie2", "Marketing Name": "AIE-ML", "Vendor Name": "AMD", "Device Type": "DSP" }),
    ].join("\n"),
    gpus: ["gfx902", "gfx1031", "no-profile"],
    slots: ["0000:06:00.0", "0000:03:00.0", "0000:04:00.0"],
  },
  "rocminfo through grep": {
    text: `  Name:                    AMD Custom APU 0405
  Marketing Name:          AMD Custom APU 0405
  Name:                    gfx906
  Marketing Name:          AMD Radeon VII
      Name:                    amdgcn-amd-amdhsa--gfx906:sramecc+:xnack-
  Name:                    gfx906
  Marketing Name:
      Name:                    amdgcn-amd-amdhsa--gfx906:sramecc+:xnack-`,
    gpus: ["gfx906", "gfx906"],
  },
  "AMD's clinfo": {
    text: `  Platform Name:\t\t AMD Accelerated Parallel Processing
Number of devices:\t\t 3
  Device Type:\t\t\t CL_DEVICE_TYPE_GPU
  Vendor ID:\t\t\t 1002h
  Board name:\t\t\t AMD Radeon (TM) R9 200 Series
  Device Topology:\t\t PCI[ B#-125, D#0, F#0 ]
  Name:\t\t\t\t Hawaii
  Vendor:\t\t\t Advanced Micro Devices, Inc.
  Device Type:\t\t\t CL_DEVICE_TYPE_GPU
  Vendor ID:\t\t\t 1002h
  Board name:\t\t\t Device 6860
  Device Topology:\t\t PCI[ B#6, D#0, F#0 ]
  Name:\t\t\t\t gfx900
  Device Type:\t\t\t CL_DEVICE_TYPE_CPU
  Vendor ID:\t\t\t 1002h
  Board name:
  Name:\t\t\t\t AMD A10-7850K Radeon R7, 12 Compute Cores 4C+8G`,
    gpus: ["gfx701", "gfx900"],
    slots: ["0000:83:00.0", "0000:06:00.0"],
  },
  "clinfo with one card on two platforms": {
    text: `Number of platforms                               3
  Platform Name                                   Clover
Number of devices                                 1
  Device Name                                     AMD Radeon RX 570 Series (POLARIS10, DRM 3.40.0, 5.10.0, LLVM 11.0.1)
  Device Vendor ID                                0x1002
  Device Type                                     GPU
  Platform Name                                   AMD Accelerated Parallel Processing
Number of devices                                 1
  Device Name                                     Ellesmere
  Device Vendor ID                                0x1002
  Device Type                                     GPU
  Device Board Name (AMD)                         Radeon RX 570 Series
  Device PCI-e ID (AMD)                           0x67df
  Device Topology (AMD)                           PCI-E, 0000:2d:00.0
  Platform Name                                   NVIDIA CUDA
Number of devices                                 1
  Device Name                                     Quadro K620
  Device Vendor ID                                0x10de
  Device Type                                     GPU
NULL platform behavior
  clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU)  Success (1)
    Platform Name                                 Clover
    Device Name                                   AMD Radeon RX 570 Series (POLARIS10, DRM 3.40.0, 5.10.0, LLVM 11.0.1)`,
    gpus: ["gfx803"],
    slots: ["0000:2d:00.0"],
  },
  "clinfo -l": {
    text: `Platform #0: rusticl
 +-- Device #0: AMD Radeon RX 6800 (radeonsi, navi21, LLVM 19.1.7, DRM 3.61, 6.12.0)
 +-- Device #1: AMD Radeon RX 6800 (radeonsi, navi21, LLVM 19.1.7, DRM 3.61, 6.12.0)
 +-- Device #2: AMD Ryzen 7 7700X 8-Core Processor (radeonsi, raphael_mendocino, ACO, DRM 3.61, 6.12.0)
 \`-- Device #3: llvmpipe (LLVM 19.1.7, 256 bits)
Platform #1: AMD Accelerated Parallel Processing
 +-- Device #0: gfx1030
 \`-- Device #1: gfx1030
Platform #2: Portable Computing Language
 \`-- Device #0: cpu-haswell-AMD Ryzen 7 5700G with Radeon Graphics
Platform #3: Intel(R) OpenCL Graphics
 \`-- Device #0: Intel(R) UHD Graphics 630`,
    gpus: ["gfx1030", "gfx1030", "gfx1036"],
  },
  "clinfo --raw": {
    text: `[AMD/*]    CL_PLATFORM_NAME      AMD Accelerated Parallel Processing
[AMD/0]    CL_DEVICE_NAME        gfx1012:xnack-
[AMD/0]    CL_DEVICE_TYPE        CL_DEVICE_TYPE_GPU`,
    gpus: ["gfx1012"],
  },
  "three programs on one host, under an override": {
    text: `$ lspci | grep VGA
03:00.0 VGA compatible controller: ${amd} ${navi22} (rev c1)
$ inxi -G
Graphics:
  Device-1: AMD ${navi22} driver: amdgpu v: kernel
$ clinfo -l
Platform #0: AMD Accelerated Parallel Processing
 \`-- Device #0: gfx1030`,
    gpus: ["gfx1031"],
  },
  "two hosts with the same slot": {
    text: "01:00.0 0300: 1002:67df\n01:00.0 0300: 1002:67df\n01:00.0 0300: 1002:687f",
    gpus: ["gfx803", "gfx900"],
  },
  "a name that several generations share": {
    text: "  Marketing Name:          AMD Radeon Vega 8 Graphics",
    gpus: ["ambiguous"],
  },
  "a description alone": { text: `${amd} Tonga PRO [Radeon R9 285/380]\n${amd} Tonga HDMI Audio`, gpus: ["gfx802"] },
  "vulkaninfo, with two drivers for one card and another maker's card": {
    text: `GPU0:\n vendorID = 0x1002\n deviceID = 0x73df\n deviceName = AMD Radeon RX 6700 XT (RADV NAVI22)
GPU1:\n vendorID = 0x8086\n deviceID = 0x9900\n deviceName = Intel(R) Graphics
GPU2:\n vendorID = 0x1002\n deviceID = 0x73df\n deviceName = AMD Radeon RX 6700 XT`,
    gpus: ["gfx1031"],
  },
  glxinfo: {
    text: `Device: AMD Radeon Vega 8 Graphics (radeonsi, raven, ACO, DRM 3.61) (0x15d8)
OpenGL renderer string: AMD Radeon Vega 8 Graphics (radeonsi, raven, ACO, DRM 3.61)`,
    gpus: ["gfx902"],
  },
  vainfo: { text: "vainfo: Driver version: Mesa Gallium driver 19.0.8 for AMD OLAND (DRM 3.27.0)", gpus: ["gfx602"] },
  "hashcat -I, with one card under two APIs": {
    text: `HIP Info:\nBackend Device ID #1\n Name...........: AMD Radeon RX 5500 XT
OpenCL Info:\nOpenCL Platform ID #1\n Backend Device ID #2\n  Name...........: AMD Radeon RX 5500 XT
 Backend Device ID #3\n  Name...........: AMD Ryzen 5 5600G with Radeon Graphics`,
    gpus: ["gfx1012"],
  },
  "rocm-smi's table": {
    text: "Device  Node  IDs\n (DID, GUID)\n0  1  0x66af,  4242  31.0°C\n1  2  0x66af,  4243  33.0°C\n2  3  0x164e,  7  40.0°C",
    gpus: ["gfx906", "gfx906", "gfx1036"],
  },
  "dmesg, over two boots": {
    text: `[drm] amdgpu kernel modesetting enabled.
[drm] initializing kernel modesetting (POLARIS10 0x1002:0x67DF 0x1002:0x6658 0xE7).
[drm] initializing kernel modesetting (POLARIS10 0x1002:0x67DF 0x1DA2:0xE366 0xE7).
kfd kfd: added device 1002:67df\n`.repeat(2),
    gpus: ["gfx803", "gfx803"],
  },
  lshw: {
    text: `  *-display\n product: Baffin [Radeon RX 460/560D / Pro 450/455]\n vendor: ${amd}
  *-multimedia\n product: Navi 10 HDMI Audio\n  *-display\n product: Cezanne\n vendor: ${amd}`,
    gpus: ["gfx803", "gfx90c"],
  },
  fastfetch: {
    text: "  /oo/  CPU: AMD Ryzen 7 7700 (16) @ 5.39 GHz\n  /oo/  GPU 1: AMD Radeon RX 7600 @ 2.25 GHz [Discrete]\n  /oo/  GPU 2: AMD Raphael [Integrated]",
    gpus: ["gfx1102", "gfx1036"],
  },
  "ollama, with its list of targets": {
    text: 'msg="amdgpu is not supported (supported types:[gfx1030 gfx1100 gfx900])" gpu_type=gfx1012 gpu=0',
    gpus: ["gfx1012"],
  },
  "llama.cpp, under an override": {
    text: "  Device 0: AMD Radeon RX 6600, gfx1030 (0x1030), VMM: no\nusing device ROCm0 (AMD Radeon RX 6600) - 8000 MiB free",
    gpus: ["gfx1032"],
  },
  "a series of several chips, with its chip": { text: "0 = AMD Radeon HD 7700 Series (RADV VERDE)", gpus: ["gfx601"] },
  "a renderer older than GCN": { text: "OpenGL renderer string: AMD CEDAR (DRM 2.50.0)", gpus: ["pre-gcn"] },
  "IDs in decimal": { text: "Adapter { vendor: 4098, device: 26591, backend: Vulkan }", gpus: ["gfx803"] },
  ncnn: { text: "[0 AMD RADV BONAIRE]  queueC=1[4]\n[0 AMD RADV BONAIRE]  bugsbn1=0", gpus: ["gfx704"] },
  "ComfyUI, under an override": {
    text: "AMD arch: gfx1100\nDevice: cuda:0 AMD Radeon 780M : native",
    gpus: ["gfx1103"],
  },
  BOINC: {
    text: "OpenCL: AMD/ATI GPU 0: Ellesmere (driver version 3180.7)\nOpenCL: AMD/ATI GPU 1: Device 687f (driver version 3180.7)",
    gpus: ["gfx803", "gfx900"],
  },
  "a program that nobody has heard of": { text: "<frob 2.1> accelerator='Radeon Pro W6800' ok", gpus: ["gfx1030"] },
  "what libraries were built for": {
    text: `-- GPU_TARGETS: gfx906\n['gfx900', 'gfx90a:xnack-', 'gfx1030']\nSupported architectures:\n gfx1100\n gfx1101
"/opt/rocm/lib/rocblas/library/TensileLibrary_lazy_gfx1102.dat"\nhipcc --offload-arch=gfx803 a.cpp`,
    gpus: [],
  },
  "words that are chips too": {
    text: "Sun Dec 3 AMD X570 board\nBIOS: Phoenix Technologies\nCPU: AMD Ryzen 7 7840U w/ Radeon 780M Graphics",
    gpus: [],
  },
  prose: { text: "Name: Phoenix\nI would like to buy an RX 580, or a gfx900.\nCard: Visa", gpus: [] },
};
