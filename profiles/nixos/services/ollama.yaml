version: 1
name: ollama
# Up to NixOS 25.11, the option `acceleration` overrides the package.
builds:
  # The targets of https://github.com/ollama/ollama/blob/main/docs/gpu.mdx
  - api: hip
    targets: [gfx908, gfx90a, gfx1030, gfx1100, gfx1101, gfx1102, gfx1150, gfx1151, gfx1200, gfx1201]
    package: { attribute: ollama-rocm }
    settings: { acceleration: rocm }
  - api: vulkan
    package: { attribute: ollama-vulkan }
    settings: { acceleration: vulkan }
    # Ollama ignores Vulkan without it, and in some trees nixpkgs' wrapper sets it to a colon.
    variables: { OLLAMA_VULKAN: "1" }
