version: 1
name: ollama
summary: A server for language models
notInstalled:
  - families: [cdna]
    fact: Ollama's own build supports this target through ROCm 7, and gpuenv's ROCm is 6.4
    source: https://github.com/ollama/ollama/blob/main/docs/gpu.mdx
    nearest: install Ollama's own build, or use --with llama.cpp, whose llama-server serves GGUF models through HIP
  - targets: [gfx1030, gfx1100, gfx1101, gfx1102, gfx1150, gfx1151, gfx1200, gfx1201]
    fact: Ollama's own build supports this target through ROCm 7, and through Vulkan
    source: https://github.com/ollama/ollama/blob/main/docs/gpu.mdx
    nearest: install Ollama's own build, or use --with llama.cpp, whose llama-server serves GGUF models to OpenAI-style clients through Vulkan
  - fact: Ollama's ROCm build does not list this target, which leaves its Vulkan backend
    source: https://github.com/ollama/ollama/blob/main/docs/gpu.mdx
    nearest: use --with llama.cpp, whose llama-server serves GGUF models to OpenAI-style clients through Vulkan
