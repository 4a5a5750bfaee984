version: 1
name: vulkan
driver: mesa
manifest:
  # Mesa has had no `drivers` output since NixOS 25.05.
  outputs: [drivers, out]
  only: radeon_icd*.json
  cpu: lvp_icd*.json
  reason: Mesa registers every vendor's driver, and one for the CPU.
tools: [vulkan-tools]
