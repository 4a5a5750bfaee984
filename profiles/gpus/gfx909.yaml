version: 1
gfx: gfx909
title: Raven 2
aliases: [Vega, GCN 5]
example: Ryzen 3 3250U
family: gfx9
chips:
  - name: raven2
    aliases: [dali, pollock]
    integrated: true
    # Only its revision register tells this chip from Raven Ridge, and the kernel reports it to ROCm as gfx902.
    pciIds: []
    sharedPciIds: ["15d8", "15dd"]
    products: [Ryzen 3 3250U, Ryzen 3 3200U, Athlon 3000G, Athlon 300U, Athlon Silver 3050U, Athlon Gold 3150U,
      Ryzen Embedded R1102G, Ryzen Embedded R1305G, Ryzen Embedded R1505G, Ryzen Embedded R1606G, Radeon Vega 3]
stacks: [rusticl, rocm, rocm-5, clover, vulkan, vulkan-25]
quirks:
  - summary: ROCm sees this chip as gfx902, by its device ID, so code is built for that target
    source: https://github.com/ROCm/ROCR-Runtime/blob/rocm-6.4.3/libhsakmt/src/topology.c
    stacks: [rocm, rocm-5]
    runsAs: gfx902
  - summary: >-
      your own HIP code needs no override on gfx909; for a prebuilt library that lacks this target, such as rocBLAS, add
      --env HSA_OVERRIDE_GFX_VERSION=9.0.0 to gpuenv run
    source: https://sources.debian.org/src/rocm-hipamd/6.4.3-5/debian/NEWS/
    stacks: [rocm]
    needs: [hip]
