version: 1
name: vapoursynth
packages:
  - attribute: vapoursynth
    plugins: [vapoursynth-nnedi3cl, vapoursynth-znedi3]
advice: nixpkgs has NNEDI3 on OpenCL as core.nnedi3cl.NNEDI3CL, where the image has core.sneedif
