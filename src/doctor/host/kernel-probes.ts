import { existsSync } from "node:fs";
import { join } from "node:path";
import type { HostFacts } from "../../host/host-facts.ts";
import { entriesOf, textOf } from "../../host/system-files.ts";
import type { Fact } from "../fact.ts";

const firmwareFolders = ["lib/firmware", "usr/lib/firmware", "lib/firmware/updates", "run/current-system/firmware"];
const modprobeFolders = ["/etc/modprobe.d", "/run/modprobe.d", "/usr/lib/modprobe.d", "/lib/modprobe.d"];
const offParameter = /^(?:nomodeset|amdgpu\.modeset=0|[\w.]*blacklist=(?:[\w-]+,)*amdgpu(?:,.*)?)$/;
const offLine =
  /^(?:blacklist\s+amdgpu|install\s+amdgpu\s+\S*\/(?:true|false)|options\s+amdgpu\s.*\bmodeset=0)(?:\s|$)/;

/** The kernel's release, and what may keep amdgpu from starting. */
export function probeKernel(sysroot: string, { kernel, amdgpuVersion }: HostFacts): Fact[] {
  const facts = switchedOff(sysroot).map((evidence): Fact => ({ name: "amdgpu-switched-off", evidence }));
  if (kernel)
    facts.push({ name: "kernel", evidence: `Linux ${kernel}`, values: { kernel } }, ...probeDkms(sysroot, kernel));
  if (amdgpuVersion) facts.push({ name: "out-of-tree-amdgpu", evidence: `amdgpu-dkms ${amdgpuVersion} is loaded` });
  // A tree with no firmware folder at all, as a container's, says nothing about the machine.
  const folders = firmwareFolders.map((folder) => join(sysroot, folder)).filter((folder) => existsSync(folder));
  if (folders.length > 0 && folders.every((folder) => entriesOf(join(folder, "amdgpu")).length === 0))
    facts.push({ name: "firmware-absent", evidence: "/lib/firmware/amdgpu is missing or empty" });
  return facts;
}

function switchedOff(sysroot: string): string[] {
  const parameters = textOf(join(sysroot, "proc/cmdline"))?.split(/\s+/) ?? [];
  const files = modprobeFolders.flatMap((folder) =>
    entriesOf(join(sysroot, folder)).flatMap((name) => (name.endsWith(".conf") ? `${folder}/${name}` : [])),
  );
  return [
    ...parameters.filter((parameter) => offParameter.test(parameter)).map((parameter) => `/proc/cmdline: ${parameter}`),
    ...files.flatMap((file) => {
      const lines = (textOf(join(sysroot, file)) ?? "").split("\n").map((line) => line.trim());
      return lines.filter((line) => offLine.test(line)).map((line) => `${file}: ${line}`);
    }),
  ];
}

/** DKMS links `kernel-RELEASE-ARCH` to each build that it has installed. */
function probeDkms(sysroot: string, kernel: string): Fact[] {
  const entries = entriesOf(join(sysroot, "var/lib/dkms/amdgpu"));
  const version = entries.find((name) => /^\d/.test(name));
  if (!version || entries.some((name) => name.startsWith(`kernel-${kernel}-`))) return [];
  return [
    { name: "dkms-not-built", evidence: `DKMS has amdgpu ${version}, but has not installed it for Linux ${kernel}` },
  ];
}
