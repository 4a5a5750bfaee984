import { amdVendorId } from "../catalog/cards/identify-pci.ts";
import type { DeclinedProfile } from "../catalog/declined-profile.ts";
import type { Chip, GpuProfile } from "../catalog/gpu-profile.ts";

/** An AMD GPU, on this host or in pasted text. */
export interface DetectedGpu {
  name: string;
  /** Left out for a card that is declined, unknown, or known only by a name that several generations share. */
  profile?: GpuProfile;
  chip?: Chip;
  declined?: DeclinedProfile;
  /** The generations that it may be, where its name leaves several. */
  candidates?: GpuProfile[];
  /** The target that the kernel or a runtime gives it. */
  reportedTarget?: string;
  slot?: string;
  deviceId?: string;
}

export type GpuStatus = "supported" | "pre-gcn" | "ambiguous" | "no-profile";

export function statusOf({ profile, declined, candidates }: DetectedGpu): GpuStatus {
  if (profile) return "supported";
  if (declined?.olderThanGcn) return "pre-gcn";
  return candidates ? "ambiguous" : "no-profile";
}

/** An entry of `detect --json`. */
export function detectedJson(gpu: DetectedGpu): object {
  return {
    name: gpu.name,
    gfx: gpu.profile?.gfx ?? gpu.reportedTarget ?? null,
    slot: gpu.slot,
    status: statusOf(gpu),
    chip: gpu.chip?.name,
    integrated: gpu.chip?.integrated,
    pciId: gpu.deviceId && `${amdVendorId}:${gpu.deviceId}`,
    candidates: gpu.candidates?.map(({ gfx }) => gfx),
  };
}
