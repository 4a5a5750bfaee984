import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { modeOnDisk, TreeWriter } from "../oci/tree-writer.ts";
import { parseFields } from "../sources/debian/stanzas.ts";
import { type ControlFiles, readControlFiles } from "./deb-members.ts";
import type { PlainPackages } from "./plain-packages.ts";
import { leadsToKept, survivesPruning } from "./prune-rules.ts";
import type { InstallStep } from "./steps.ts";

/**
 * Unpacks the base's packages, and writes two of the step's inputs. dpkg leaves /usr as it is unpacked here, but for the
 * entries in `owned`, whose owners or modes a user cannot give. `records` is its database with the packages that it would
 * only take note of, which spares six processes for each. Their names are returned.
 */
export async function unpackBase(
  step: InstallStep,
  root: string,
  inputs: string,
  plain: PlainPackages,
): Promise<string[]> {
  const [tree, survives, leads] = [new TreeWriter(root), survivesPruning(step.rules), leadsToKept(step.rules)];
  const info = join(inputs, "records/info");
  mkdirSync(info, { recursive: true });
  const owned: string[] = [];
  const stanzas = new Map<string, string>();
  for (const item of step.packages) {
    const paths: string[] = [];
    const ownedBefore = owned.length;
    await plain.unpack([item], tree, (path, { uid, gid, mode = 0, type }) => {
      paths.push(path || ".");
      if (!survives(path) && !(["Directory", "SymbolicLink"].includes(type) && leads(path))) return false;
      if (uid || gid || mode !== modeOnDisk(mode)) owned.push(`/${path}\n`);
      return true;
    });
    if (owned.length > ownedBefore || !paths.every((path) => /^(\.|usr|usr\/.*)$/.test(path))) continue;
    const files = await readControlFiles(await plain.fileOf(item));
    if (files && !asksMoreOfUnpacking(files)) stanzas.set(item.name, record(info, files, paths));
  }
  writeFileSync(join(inputs, "owned"), owned.join(""));
  writeFileSync(join(inputs, "records/status"), [...stanzas.values()].join("\n"));
  writeFileSync(join(info, "format"), "1\n");
  return [...stanzas.keys()];
}

function asksMoreOfUnpacking(files: ControlFiles): boolean {
  return files.has("preinst") || files.has("conffiles") || /^\s*interest/m.test(String(files.get("triggers")?.content));
}

/** Writes a package's files of dpkg's `info` folder, and gives its stanza of `status`. */
function record(info: string, files: ControlFiles, paths: string[]): string {
  const control = String(files.get("control")?.content);
  const { package: name, architecture, "multi-arch": multiArch } = parseFields(control);
  const stem = multiArch === "same" ? `${name}:${architecture}` : name;
  for (const [kind, { content, mode }] of files)
    if (kind !== "control") writeFileSync(join(info, `${stem}.${kind}`), content, { mode });
  writeFileSync(join(info, `${stem}.list`), paths.map((path) => `/${path}\n`).join(""));
  return `Status: install ok unpacked\n${control.trimEnd()}\n`;
}
