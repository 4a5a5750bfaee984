import { existsSync } from "node:fs";
import { join } from "node:path";
import { amdVendorId, fullSlot, type PciIdentity } from "../catalog/cards/identify-pci.ts";
import { entriesOf, fieldsOf, linkedName, textOf } from "./system-files.ts";

export interface PciDevice extends PciIdentity {
  slot: string;
  /** Left out where sysfs does not give it. */
  classCode?: string;
  driver?: string;
  /** Such as `renderD128`. */
  renderName?: string;
}

/** Display controllers, and the class under which newer Instinct cards appear. */
function isGpuClass(classCode: string, vendorId: string | undefined): boolean {
  return classCode.startsWith("03") || (classCode.startsWith("12") && vendorId === amdVendorId);
}

/** The devices that are GPUs or, having no class, may be. In the order of the bus. */
export function readPciDevices(sysroot: string): PciDevice[] {
  const bus = join(sysroot, "sys/bus/pci");
  return entriesOf(join(bus, "devices")).flatMap((entry) => {
    const folder = join(bus, "devices", entry);
    const attribute = (name: string, digits: number): string | undefined => hex(textOf(join(folder, name)), digits);
    const uevent = (key: string): string | undefined => fieldsOf(join(folder, "uevent")).get(key);

    const classCode = attribute("class", 6) ?? hex(uevent("PCI_CLASS"), 6);
    if (classCode && !isGpuClass(classCode, amdVendorId)) return [];
    const slot = fullSlot(entry);
    const vendorId = attribute("vendor", 4) ?? hex(uevent("PCI_ID")?.split(":")[0], 4);
    const deviceId = attribute("device", 4) ?? hex(uevent("PCI_ID")?.split(":")[1], 4);
    if (!slot || !vendorId || !deviceId || (classCode && !isGpuClass(classCode, vendorId))) return [];

    const driver =
      linkedName(join(folder, "driver")) ??
      uevent("DRIVER") ??
      /[\w-]+$/.exec(textOf(join(folder, "driver"), 256) ?? "")?.[0] ??
      entriesOf(join(bus, "drivers")).find((name) => existsSync(join(bus, "drivers", name, entry)));
    const renderName = entriesOf(join(folder, "drm")).find(isRenderName) ?? renderNameByClass(sysroot, slot);
    return [{ slot, vendorId, deviceId, revision: attribute("revision", 2), classCode, driver, renderName }];
  });
}

export function isRenderName(name: string): boolean {
  return /^renderD\d+$/.test(name);
}

function renderNameByClass(sysroot: string, slot: string): string | undefined {
  const drm = join(sysroot, "sys/class/drm");
  const slotOf = (device: string): string | undefined =>
    linkedName(device) ?? fieldsOf(join(device, "uevent")).get("PCI_SLOT_NAME");
  return (
    entriesOf(drm).find((name) => isRenderName(name) && slotOf(join(drm, name, "device")) === slot) ??
    linkedName(join(sysroot, `dev/dri/by-path/pci-${slot}-render`))
  );
}

function hex(text: string | undefined, digits: number): string | undefined {
  return /^(?:0x)?([0-9a-f]{1,6})$/.exec(text?.toLowerCase() ?? "")?.[1]?.padStart(digits, "0");
}
