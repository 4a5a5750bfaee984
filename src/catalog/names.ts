// Apart from their schemas, which a quick command has no need to make.

export const featureNames = [
  "opencl-1.1",
  "opencl-1.2",
  "opencl-2.0",
  "opencl-3.0",
  "images",
  "fp64",
  "fp16",
  "spirv",
  "device-enqueue",
  "hip",
  "vulkan",
] as const;

export const apiNames = ["opencl", "vulkan", "hip"] as const;
export type Api = (typeof apiNames)[number];

export const packageNamePattern = /^[a-z0-9][a-z0-9+.-]+$/;

export const runtimeChoices = ["auto", "sandbox", "docker", "podman", "proot"] as const;
export type RuntimeChoice = (typeof runtimeChoices)[number];
