version: 1
name: Vulkan or OpenGL program output
recognise:
  - 'Vulkan Instance Version|\bdeviceName ?=|\[Loader Message\]|\bvk::\w|\bVK_ERROR_|\bqueueC=\d|\bRADV\b'
  - 'OpenGL renderer string|Extended renderer info|vainfo: |libva info: '
facts:
  driver-works: ['(?:OpenGL renderer string|^Device): .{0,20}(?:AMD|Radeon)', 'vainfo: Driver version: Mesa Gallium']
  gpu-error: ['\bVK_ERROR_(?!INCOMPATIBLE_DRIVER|OUT_OF_DATE)[A-Z_]+|\bvk::\w+Error\b|\bvk[A-Z]\w+ failed -\d']
  mesa-not-loaded: ['(?:failed|unable) to (?:load driver:|open) radeonsi']
