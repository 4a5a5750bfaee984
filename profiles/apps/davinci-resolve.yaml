version: 1
name: davinci-resolve
aliases: [resolve, davinci]
summary: Video editing; it is proprietary, so no image may hold it
notInstalled:
  - targets: [gfx803]
    fact: >-
      Resolve is proprietary and needs OpenCL. One owner got it started on an RX 580 with ROCm 5 and
      ROC_ENABLE_PRE_VEGA=1; current ROCm turns the card away
    source: https://github.com/pobthebuilder/rocm-flatpak/issues/1
    nearest: >-
      --with ffmpeg filters and converts video on the card. To edit, install your own copy with
      https://github.com/zelikos/davincibox, which suggests rusticl for such cards; gpuenv compare shows which OpenCL
      drivers work on yours
  - families: [gfx6, gfx7, gfx8, gfx9, cdna, gfx10.1]
    fact: Resolve is proprietary and needs OpenCL. Before the RX 6000 it may not work with ROCm, and rusticl is the driver to try
    source: https://github.com/zelikos/davincibox
    nearest: >-
      --with ffmpeg filters and converts video on the card. To edit, install your own copy with davincibox;
      gpuenv compare shows which OpenCL drivers work on your card
  - fact: Resolve is proprietary and needs OpenCL. From the RX 6000 on, it generally works with ROCm
    source: https://github.com/zelikos/davincibox
    nearest: >-
      --with ffmpeg filters and converts video on the card. To edit, install your own copy with davincibox;
      gpuenv compare shows which OpenCL drivers work on your card
