version: 1
id: override-wrong
title: HSA_OVERRIDE_GFX_VERSION is malformed, or makes a card pass for one whose code it cannot run
outsideOnly: true
sources: [https://github.com/ROCm/ROCR-Runtime/blob/amd-staging/libhsakmt/src/topology.c, https://github.com/ROCm/rocm-systems/pull/3461, https://github.com/ROCm/rocm-systems/pull/5686]
signs:
  - rank: 84
    any:
      - 'HSA_OVERRIDE_GFX_VERSION(?:_\d+)? .{0,40}is invalid'
      - 'HSA_OVERRIDE_GFX_VERSION.{0,120}(?:cross-major|major version|incompatible with|does not match)'
  - rank: 84
    any: [{ fact: override-malformed }]
  - rank: 73
    any: [{ fact: passes-for-foreign }]
  # Within one major version it often works, so it takes a failure to blame it.
  - rank: 72
    any: [{ fact: passes-for-relative }]
    with: [&illegal 'HSA_STATUS_ERROR_(?:INVALID_ISA|ILLEGAL_INSTRUCTION)|illegal (?:shader )?instruction|Illegal opcode in command stream']
  - rank: 40
    guess: true
    any: [{ fact: passes-for-relative }]
    with: [{ fact: gpu-trouble }]
  - rank: 14
    severity: info
    any: [{ fact: passes-for-relative }]
  - rank: 43
    guess: true
    any: ['HSA_OVERRIDE_GFX_VERSION[=:] ?.?\d']
    with: [*illegal]
  - rank: 37
    guess: true
    any: [*illegal, 'KFD node \d+ ih_fifo overflow', 'Memory access fault by GPU.{0,80}\(nil\)\. Reason: Unknown']
    with: ['HSA_STATUS|amdgpu|GPU node']
fix:
  - say: ROCm takes three numbers with dots between, and nothing else. In a Compose list or an env file, quote marks become part of the value.
    when: { fact: override-malformed }
  - say: "Remove the variable, here and wherever it is set (shell profile, service, container):"
    run: unset HSA_OVERRIDE_GFX_VERSION
  - say: "A service has its own variables. Remove or correct the Environment= line:"
    service: true
    run: sudo systemctl edit {{unit}} && sudo systemctl restart {{unit}}
  - say: "If a library then has no code for the card, this is the one sound value for it:"
    run: export HSA_OVERRIDE_GFX_VERSION={{soundOverride}}
  - say: "The variable applies to every card. To change one only, add its KFD node number, as in HSA_OVERRIDE_GFX_VERSION_1 (recent ROCm releases)."
    when: { fact: several-cards }
