import { listOf } from "../base/wording.ts";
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

/** An entry of `detect`'s result. */
export interface DetectedJson {
  name: string;
  gfx: string | null;
  slot?: string;
  status: GpuStatus;
  summary: string;
  chip?: string;
  integrated?: boolean;
  pciId?: string;
  candidates?: string[];
}

export function detectedJson(gpu: DetectedGpu): DetectedJson {
  return {
    name: gpu.name,
    gfx: gpu.profile?.gfx ?? gpu.reportedTarget ?? null,
    slot: gpu.slot,
    status: statusOf(gpu),
    summary: verdictOn(gpu),
    chip: gpu.chip?.name,
    integrated: gpu.chip?.integrated,
    pciId: gpu.deviceId && `${amdVendorId}:${gpu.deviceId}`,
    candidates: gpu.candidates?.map(({ gfx }) => gfx),
  };
}

function verdictOn({ profile, chip, declined, candidates, reportedTarget }: DetectedGpu): string {
  if (profile) return `${profile.gfx} (${profile.title}${chip?.integrated ? ", integrated" : ""})`;
  if (declined) return declined.reason;
  const targets = candidates?.map(({ gfx }) => gfx);
  if (targets) return `${listOf(targets, "or")}; the output of lspci -nn would tell which`;
  return `${reportedTarget ? `${reportedTarget}, ` : ""}in none of gpuenv's profiles; it may be newer than they are`;
}
