import { join } from "node:path";
import { identifyName } from "../catalog/cards/identify-name.ts";
import { amdVendorId, identifyPci } from "../catalog/cards/identify-pci.ts";
import { nameOfCard, soleCard } from "../catalog/cards/known-card.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { readDeviceNode } from "./device-node.ts";
import type { HostFacts, HostGpu, OtherGpu } from "./host-facts.ts";
import { type KfdGpu, pairWithCards, readKfdGpus } from "./kfd-topology.ts";
import { isRenderName, type PciDevice, readPciDevices } from "./pci-devices.ts";
import { entriesOf, fieldsOf, textOf } from "./system-files.ts";

/** Cards come from the PCI bus, since one that has no driver, or that KFD has skipped, is nowhere else. */
export function readHostFacts(sysroot: string, catalog: Catalog): HostFacts {
  const devices = readPciDevices(sysroot).filter((device) => isCard(device, catalog));
  const amd = devices.filter(({ vendorId }) => vendorId === amdVendorId);
  const kfdGpus = pairWithCards(readKfdGpus(sysroot), amd);
  for (const [device, { renderName }] of kfdGpus) {
    device.renderName ??= renderName;
    device.driver ??= "amdgpu";
  }
  assignLoneRenderNode(sysroot, devices);
  return {
    gpus: amd.map((device) => amdGpu(device, kfdGpus.get(device), sysroot, catalog)),
    otherGpus: devices.filter((device) => !amd.includes(device)).map((device) => otherGpu(device, catalog)),
    kfd: readDeviceNode(sysroot, "/dev/kfd"),
    kernel: textOf(join(sysroot, "proc/sys/kernel/osrelease")) || textOf(join(sysroot, "proc/version"))?.split(" ")[2],
    amdgpuVersion: textOf(join(sysroot, "sys/module/amdgpu/version")) || undefined,
    distribution: readDistribution(sysroot),
  };
}

function isCard(device: PciDevice, catalog: Catalog): boolean {
  const { cards, declined } = identifyPci(device, catalog);
  // The oldest Radeons show their second output as a further display function.
  if (declined?.olderThanGcn) return device.slot.endsWith(".0");
  return device.classCode !== undefined || cards.length > 0;
}

/** Where sysfs does not tie them together, a host's only render node belongs to its only card with a driver. */
function assignLoneRenderNode(sysroot: string, devices: PciDevice[]): void {
  const [device, secondDevice] = devices.filter(({ driver }) => driver);
  if (!device || secondDevice || !["amdgpu", "radeon"].includes(device.driver ?? "")) return;
  const [name, secondName] = entriesOf(join(sysroot, "dev/dri")).filter(isRenderName);
  if (!secondName) device.renderName ??= name;
}

function amdGpu(device: PciDevice, kfd: KfdGpu | undefined, sysroot: string, catalog: Catalog): HostGpu {
  const { slot, deviceId, revision, driver, renderName } = device;
  const identity = identifyPci(device, catalog);
  const known = soleCard(identity);
  // A new board of a known generation still has its target in KFD.
  const card = known ?? (kfd?.target ? soleCard(identifyName(kfd.target, catalog)) : undefined);
  const declined = card ? undefined : identity.declined;
  return {
    name: known ? nameOfCard(known) : `${declined?.title ?? "AMD GPU"} [${amdVendorId}:${deviceId}]`,
    profile: card?.gpu,
    chip: card?.chip ?? card?.gpu.chips[0],
    declined,
    slot,
    deviceId,
    revision,
    driver,
    renderNode: renderName ? readDeviceNode(sysroot, `/dev/dri/${renderName}`) : undefined,
    inKfd: kfd !== undefined,
    kfdOrder: kfd?.order,
    kfdTarget: kfd?.target,
  };
}

function otherGpu(device: PciDevice, catalog: Catalog): OtherGpu {
  const { slot, vendorId, deviceId, driver } = device;
  const { declined } = identifyPci(device, catalog);
  const name = `${declined?.title ?? "display device"} [${vendorId}:${deviceId}]`;
  return { name, slot, vendorId, deviceId, driver, declined };
}

function readDistribution(sysroot: string): HostFacts["distribution"] {
  const fields = ["etc/os-release", "usr/lib/os-release"]
    .map((file) => fieldsOf(join(sysroot, file)))
    .find(({ size }) => size > 0);
  if (!fields) return undefined;
  const id = fields.get("ID") || "linux";
  return {
    id,
    like: fields.get("ID_LIKE")?.match(/\S+/g) ?? [],
    name: fields.get("PRETTY_NAME") || fields.get("NAME") || id,
    version: fields.get("VERSION_ID"),
  };
}
