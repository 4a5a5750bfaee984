import type { Card } from "./card.ts";

/** What the host probes report. docs/doctor.md describes each. */
export const hostFactNames = [
  "amdgpu-started",
  "amdgpu-switched-off",
  "card-not-in-kfd",
  "card-on-other-driver",
  "card-on-radeon",
  "card-without-driver",
  "dkms-not-built",
  "firmware-absent",
  "icd",
  "icd-folder-absent",
  "icd-twice",
  "icd-without-library",
  "in-container",
  "kernel",
  "kfd-absent",
  "kfd-denied",
  "libclc-absent",
  "nixos-graphics-off",
  "no-icd",
  "node-closed-to-group",
  "node-group-unmapped",
  "on-bare-host",
  "out-of-tree-amdgpu",
  "render-node-absent",
  "render-node-denied",
  "selinux-denies-devices",
  "variable",
] as const;

/** What is read from the structure of a listing, or found by comparing with the card's profile. */
export const derivedFactNames = [
  "bad-kernel",
  "device-without-images",
  "empty-platform",
  "igpu-beside-card",
  "igpu-in-use",
  "kernel-below-api",
  "kernel-below-stack",
  "only-cpu-agents",
  "only-other-platforms",
  "opencl-device",
  "override-malformed",
  "passes-for-foreign",
  "passes-for-relative",
  "platform-twice",
  "several-cards",
] as const;

/** Something seen on the host or in the text. */
export interface Sighting {
  evidence: string;
  /** A pattern's named groups, or what a probe gives to the placeholders of a fix. */
  values?: Record<string, string | undefined>;
  /** The card that it is about, where it names one. */
  card?: Card;
}

export interface Fact extends Sighting {
  name: (typeof hostFactNames)[number] | (typeof derivedFactNames)[number];
}
