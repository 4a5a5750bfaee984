import type { GpuProfile } from "../catalog/gpu-profile.ts";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { isAmong } from "../catalog/support.ts";
import type { DeviceNode, HostFacts, HostGpu } from "../host/host-facts.ts";
import { isOlderKernel } from "../host/kernel-release.ts";

export interface HostObstacle {
  reason: string;
  /** A setting or an upgrade mends it; otherwise it takes other hardware. */
  mendable: boolean;
}

/** Red Hat's kernels and AMD's DKMS package have a later amdgpu than their release says, and are not judged. */
export function kernelTooOldFor({ leastKernel }: StackProfile, { kernel, amdgpuVersion }: HostFacts): boolean {
  if (!leastKernel || !kernel || amdgpuVersion || /\.el\d/.test(kernel)) return false;
  return isOlderKernel(kernel, leastKernel.release);
}

/** The device files that the stack needs and the user may not open. */
export function closedNodes(stack: StackProfile, card: HostGpu, host: HostFacts): DeviceNode[] {
  return [card.renderNode, stack.needsKfd ? host.kfd : undefined].flatMap((node) =>
    node?.accessible === false ? node : [],
  );
}

/** What on this host keeps a stack from a card that it otherwise supports. */
export function hostObstacle(
  stack: StackProfile,
  gpu: GpuProfile,
  card: HostGpu,
  host: HostFacts,
): HostObstacle | undefined {
  if (card.driver && !stack.kernelDrivers.includes(card.driver)) {
    return { reason: `the card is bound to the ${card.driver} driver, and it needs amdgpu`, mendable: true };
  }
  if (kernelTooOldFor(stack, host)) {
    const needed = `${stack.release} needs Linux ${stack.leastKernel?.release} or later`;
    return { reason: `${needed}, and this host has ${host.kernel}: upgrade the kernel`, mendable: true };
  }
  // With no driver at all, nothing tells the stacks apart.
  if (!stack.needsKfd || !card.driver) return undefined;
  if (!host.kfd) return { reason: "it needs /dev/kfd, which this host lacks", mendable: true };
  if (card.inKfd) return undefined;
  return gpu.needsPcieAtomics
    ? { reason: "the kernel left the card out of KFD, as it does on a slot with no PCIe atomics", mendable: false }
    : { reason: "the kernel left the card out of KFD, which a newer kernel may mend", mendable: true };
}

/** Problems that the user should hear of before building. */
export function hostWarnings(stack: StackProfile, gpu: GpuProfile, card: HostGpu, host: HostFacts): string[] {
  const warnings: string[] = [];
  const obstacle = hostObstacle(stack, gpu, card, host);
  if (obstacle) warnings.push(`${stack.name} cannot use the card on this host: ${obstacle.reason}`);
  if (!card.driver) warnings.push(`no kernel driver is bound to the card at ${card.slot}`);
  if (card.driver === "radeon" && gpu.kernelParameters.length > 0) {
    warnings.push(`to move the card from the radeon driver to amdgpu, boot with ${gpu.kernelParameters.join(" ")}`);
  }
  if (card.driver && !obstacle && !card.renderNode)
    warnings.push(`the card at ${card.slot} has no render node in /dev/dri`);
  for (const node of closedNodes(stack, card, host))
    warnings.push(`you may not open ${node.path}; join its group, ${node.group ?? node.gid}`);
  for (const { from, below, stacks, reason } of gpu.badKernels) {
    const { kernel } = host;
    if (kernel && isAmong(stack, stacks) && !isOlderKernel(kernel, from) && isOlderKernel(kernel, below)) {
      warnings.push(`Linux ${kernel} may not work with ${stack.name} on this card: ${reason}`);
    }
  }
  return warnings;
}
