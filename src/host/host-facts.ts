import type { DeclinedProfile } from "../catalog/declined-profile.ts";
import type { Chip, GpuProfile } from "../catalog/gpu-profile.ts";

/** A device file such as /dev/kfd. */
export interface DeviceNode {
  /** As programs on the host name it. */
  path: string;
  /** Where it really lies, which differs under GPUENV_SYSROOT. */
  hostPath: string;
  gid: number;
  /** The group's name on the host, where it has one. */
  group?: string;
  /** The caller may read and write it. */
  accessible: boolean;
}

/** An AMD GPU on the host's PCI bus, whether or not it works. */
export interface HostGpu {
  name: string;
  /** Left out for a card older than GCN, or newer than the profiles. */
  profile?: GpuProfile;
  chip?: Chip;
  /** Such as `0000:01:00.0`. */
  slot: string;
  deviceId: string;
  /** The kernel driver that is bound to it. */
  driver?: string;
  renderNode?: DeviceNode;
  inKfd: boolean;
  /** Set for a card that gpuenv knows and declines. With no `profile` either, the card is unknown. */
  declined?: DeclinedProfile;
  /** The PCI revision, as two hex digits. */
  revision?: string;
  /** Its place among the host's KFD GPUs, from 0: what ROCR_VISIBLE_DEVICES takes while every render node is open. */
  kfdOrder?: number;
  /** The target that the kernel reports, such as `gfx803`. */
  kfdTarget?: string;
}

/** A display device that is not AMD's. */
export interface OtherGpu {
  name: string;
  slot: string;
  vendorId: string;
  deviceId: string;
  driver?: string;
  declined?: DeclinedProfile;
}

export interface HostFacts {
  /** In the order of the bus. */
  gpus: HostGpu[];
  otherGpus?: OtherGpu[];
  kfd?: DeviceNode;
  /** As `uname -r` prints it. */
  kernel?: string;
  /** Only amdgpu-dkms has one, and its driver is then later than the kernel. */
  amdgpuVersion?: string;
  /** From os-release. */
  distribution?: { id: string; like: string[]; name: string; version?: string };
}

export const noHost: HostFacts = { gpus: [] };
