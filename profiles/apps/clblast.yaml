version: 1
name: clblast
aliases: [libclblast]
summary: BLAS on OpenCL, with its headers and tuners
needs: [opencl-1.1]
packages: [libclblast-dev, clblast-utils]
compile:
  - name: clblast-check
    tools: [gcc, libc6-dev, libclblast-dev, ocl-icd-opencl-dev]
    assets: [apps/clblast]
    script: |
      mkdir -p "$OUT/usr/local/lib/gpuenv/clblast"
      gcc -O1 -s -o "$OUT/usr/local/lib/gpuenv/clblast/products" "$ASSETS/apps/clblast/products.c" -lclblast -lOpenCL
checks:
  - run: /usr/local/lib/gpuenv/clblast/products compare
    simulated: /usr/local/lib/gpuenv/clblast/products compile
    timeoutSeconds: 900
