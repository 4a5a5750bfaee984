version: 1
id: opencl-version
title: The device has an earlier OpenCL than some programs ask for
sources:
  - https://github.com/ROCm/ROCm-OpenCL-Runtime/issues/127
  - https://github.com/preda/gpuowl/issues/83
  - https://github.com/xmrig/xmrig/issues/2676
signs:
  - rank: 70
    any:
      - 'OpenCL (?:C )?(?:version )?(?:>= ?)?(?:[23]\.\d|1\.2)\+? (?:or (?:later|higher|newer|above) )?(?:support )?(?:is )?(?:required|needed|not supported|unsupported)'
      - '(?:requires|needs) (?:at least )?OpenCL (?:C )?(?:version )?(?:>= ?)?(?:2\.\d|200)'
      - "(?:does not|doesn't) support OpenCL (?:C )?(?:version )?(?:2\\.\\d|1\\.2)"
      - 'OpenCL (?:C )?version 1\.\d does not support the'
      - "(?:invalid|unsupported|unknown|unrecognized).{0,60}-?cl-std=(?:CL)?(?:[23]\\.\\d|1\\.2)"
      - 'cl-std=CL[23]\.\d.{0,60}(?:not supported|unsupported|invalid|not allowed)'
      - "(?:implicit declaration of function|undeclared (?:identifier|function)|unknown type name|no matching function for call to) '?(?:enqueue_kernel|get_default_queue|ndrange_(?:t|\\dD)|queue_t|clk_event_t|CLK_ENQUEUE_FLAGS\\w+|work_group_(?:reduce|scan|broadcast|barrier|all|any)\\w*|atomic_(?:u?int|\\w+_explicit|work_item_fence)|memory_scope_\\w+|to_global|get_(?:global|local)_linear_id|get_enqueued_local_size)\\b"
      - 'requires (?:__opencl_c_(?:device_enqueue|generic_address_space|pipes|program_scope_global_variables)|OpenCL C version 2)'
      - 'blocks support disabled.{0,100}OpenCL'
      - 'program scope variable must reside in constant address space'
      - 'insufficient device version'
      - 'OpenCL 1\.1 Mesa [\d.]+ not supported'
      - 'undefined symbol: (?:clCreateCommandQueueWithProperties|clSVMAlloc)|version .?OPENCL_2\.\d.? not found'
    harmlessWith: ['opencl_init\] FINALLY: opencl.{0,40}is AVAILABLE']
  - rank: 68
    any: ['CL_INVALID_(?:BUILD|COMPILER)_OPTIONS|INVALID_BUILD_OPTIONS', '(?:error|code|returned|status)\W{0,4}-(?:43|66)\b']
    with: ['cl-std=CL[23]']
  - rank: 44
    guess: true
    any: ['cl-std=CL2\.\d', 'enqueue_kernel', 'CL_QUEUE_ON_DEVICE']
    with: [&failed '\berror(?::| -\d)|BUILD_PROGRAM_FAILURE|\bfailed\b']
    cards: { families: [gfx6, gfx7, gfx8] }
  - rank: 44
    guess: true
    any: ['cl-std=CL2\.\d', 'enqueue_kernel', 'CL_QUEUE_ON_DEVICE']
    with: [*failed, 'Device[ _]Version:? OpenCL 1\.|\bVersion: OpenCL 1\.']
  # The pair of lines that makes owners expect OpenCL 2.0 of a 1.2 device.
  - rank: 7
    severity: info
    any: ['\bVersion:? OpenCL 1\.2$']
    with: ['OpenCL C version:? OpenCL C 2\.0']
    exceptCards: { families: [gfx9, cdna, gfx10.1, gfx10.3, gfx11, gfx12] }
fix:
  - say: "Use a driver that has OpenCL 2.0 on this card:"
    stack: { features: [opencl-2.0] }
    run: "{{up}}"
  - say: No Linux driver that gpuenv knows has OpenCL 2.0 or device-side enqueue on this generation. Under ROCm it prints "OpenCL C 2.0", but the device version, 1.2, is what counts. Vega is the oldest generation that has them.
    cards: { families: [gfx6, gfx7, gfx8] }
  - say: "If the program can do with OpenCL 1.2, or with 3.0's optional features, build it with -cl-std=CL1.2 or CL3.0 and use:"
    stack: { features: [opencl-3.0] }
    run: "{{up}}"
