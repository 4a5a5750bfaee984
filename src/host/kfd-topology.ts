import { join } from "node:path";
import { slotOfLocation } from "../catalog/cards/identify-pci.ts";
import type { PciDevice } from "./pci-devices.ts";
import { entriesOf, fieldsOf } from "./system-files.ts";

/** A GPU that the kernel's compute driver has accepted. */
export interface KfdGpu {
  order: number;
  slot?: string;
  deviceId?: string;
  renderName?: string;
  target?: string;
}

// The first is a link to the second, and a container may have either.
const topologies = ["sys/class/kfd/kfd/topology/nodes", "sys/devices/virtual/kfd/kfd/topology/nodes"];

export function readKfdGpus(sysroot: string): KfdGpu[] {
  const nodes = topologies.map((path) => join(sysroot, path)).find((folder) => entriesOf(folder).length > 0);
  if (!nodes) return [];
  return entriesOf(nodes)
    .sort((a, b) => Number(a) - Number(b))
    .map((node) => fieldsOf(join(nodes, node, "properties")))
    .filter((fields) => Number(fields.get("simd_count") ?? fields.get("device_id")) > 0)
    .map((fields, order) => {
      const number = (key: string): number => Number(fields.get(key)) || 0;
      const [location, device, minor] = [number("location_id"), number("device_id"), number("drm_render_minor")];
      return {
        order,
        slot: location > 0 ? slotOfLocation(location, number("domain")) : undefined,
        deviceId: device > 0 ? device.toString(16).padStart(4, "0") : undefined,
        renderName: minor > 0 ? `renderD${minor}` : undefined,
        target: targetOf(number("gfx_target_version")),
      };
    });
}

/** 90012 is gfx90c: two decimal digits for each of the last two hex digits. */
function targetOf(version: number): string | undefined {
  if (version <= 0) return undefined;
  const digit = (value: number): string => (Math.floor(value) % 100).toString(16);
  return `gfx${Math.floor(version / 10000)}${digit(version / 100)}${digit(version)}`;
}

/** Each node's card. The slot decides; kernels before 5.8 give no domain, so the other fields stand in for it. */
export function pairWithCards(nodes: KfdGpu[], devices: PciDevice[]): Map<PciDevice, KfdGpu> {
  const pairs = new Map<PciDevice, KfdGpu>();
  const unpaired = new Set(nodes);
  for (const key of ["slot", "renderName", "deviceId"] as const) {
    for (const node of unpaired) {
      const device = devices.find((each) => node[key] !== undefined && each[key] === node[key] && !pairs.has(each));
      if (!device) continue;
      pairs.set(device, node);
      unpaired.delete(node);
    }
  }
  return pairs;
}
