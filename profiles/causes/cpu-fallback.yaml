version: 1
id: cpu-fallback
title: The program runs on the processor, and leaves the card unused
outsideOnly: true
sources:
  - https://github.com/ollama/ollama/blob/main/discover/types.go
  - https://github.com/ollama/ollama/blob/v0.6.0/discover/amd_linux.go
  - https://github.com/ollama/ollama/blob/v0.13.0/llama/llama.cpp/src/llama-model.cpp
signs:
  - rank: 45
    symptom: true
    any: ['offloaded 0/\d+ layers to GPU', 'offloading 0 repeating layers to GPU', '\blayers\.offload=0\b']
    harmlessWith: ['offloaded [1-9]\d*/\d+ layers']
  - rank: 45
    symptom: true
    any:
      - 'not compiled with GPU offload support|no usable GPU found, --gpu-layers|compiled without (?:GPU support|support for GPU)'
      - 'inference compute.{0,80}library=cpu|no compatible GPUs were discovered|msg="no GPU detected'
      - '(?:falling back|fall(?:s)? back|fallback|will use|reverting) (?:to )?(?:the )?CPU(?: mode| only)?\W*(?:$|:)|CPU-only mode'
      - 'Skipping registering GPU devices|FP16 is not supported on CPU|no GPU(?:/TPU)? (?:found|available|detected).{0,40}\bCPU'
      - 'whisper_backend_init\w*: no GPU found|^Device: cpu$|\b100% CPU\b.{0,40}(?:from now|Forever)'
    harmlessWith: [{ fact: gpu-works }]
  # ggml names each device that holds a part of the cache.
  - rank: 44
    symptom: true
    any: ['\bCPU KV buffer size']
    unless: ['(?:ROCm|Vulkan|CUDA)\d+ (?:\w+ )?buffer size', 'offloaded [1-9]']
  # Mesa's software drivers stand in for the card without a word.
  - rank: 44
    symptom: true
    any: ['ggml_vulkan: 0 = llvmpipe', 'Device type is CPU\. This is probably not', '(?:renderer(?: string)?|GL_RENDERER) ?[:=] ?llvmpipe']
    harmlessWith: [{ fact: gpu-works }]
fix:
  - say: "Ask for layers on the card, with llama.cpp's -ngl 99 or ollama's num_gpu. If they are set, the model is too large or the build has no GPU back end."
    when: 'offload'
  - say: "If no other finding says why it passed over the card, check the machine's side:"
    run: gpuenv doctor
  - say: "ollama gives its reason with this variable, in the server's log:"
    when: 'source=\w+\.go'
    run: OLLAMA_DEBUG=2 gpuenv doctor -- ollama serve
