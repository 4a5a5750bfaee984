import { Failure, Refusal } from "../../base/errors.ts";
import { checkEntry } from "./binary-package.ts";
import { type LockedPackage, type LockedSource, lockedSource } from "./locked-packages.ts";
import type { IndexFile } from "./package-index.ts";
import type { PackageRequest } from "./package-request.ts";
import { parseChecksums, piecesOf, scanField, stanzaAt } from "./stanzas.ts";
import { compareVersions } from "./version.ts";

/** Every version of the named source packages in a Sources file, with all their files. */
export function findSources({ archive, bytes }: IndexFile, names: string[]): LockedSource[] {
  const found: LockedSource[] = [];
  for (const { piece } of piecesOf(bytes)) {
    for (const { value: name, offset } of scanField(piece, "Package")) {
      if (!names.includes(name)) continue;
      const { version, directory, "checksums-sha256": checksums = "" } = stanzaAt(piece, offset);
      const files = parseChecksums(checksums).map((file) => ({ ...file, archive, path: `${directory}/${file.name}` }));
      found.push(checkEntry(lockedSource, { name, version, files }, name));
    }
  }
  return found;
}

/** Takes the version that the binaries were built from; with no such binary, a `preferred` one, or else the newest. */
export function resolveSources(
  { suite, sources }: PackageRequest,
  available: LockedSource[],
  binaries: LockedPackage[],
  preferred: LockedSource[] = [],
): LockedSource[] {
  return sources.map(({ package: name, files: endings }) => {
    const versions = available.filter((one) => one.name === name).sort((a, b) => compareVersions(b.version, a.version));
    const built = binaries
      .filter(({ source }) => source === name)
      .map(({ sourceVersion }) => sourceVersion)
      .sort(compareVersions)
      .at(-1);
    const withVersion = (wanted?: string): LockedSource | undefined => versions.find((one) => one.version === wanted);
    const earlier = preferred.find((one) => one.name === name)?.version;
    const chosen = built ? withVersion(built) : (withVersion(earlier) ?? versions[0]);
    if (!chosen && built) {
      throw new Failure("source-missing", `Debian ${suite} has binaries of ${name} ${built}, but not their source`, {
        hint: "try again when the mirror has been updated, or set GPUENV_MIRROR to another",
      });
    }
    if (!chosen) {
      throw new Refusal("unknown-package", `Debian ${suite} (main) has no source package ${JSON.stringify(name)}`, {
        hint: "correct the name in the profile",
      });
    }
    const files = endings.flatMap((ending) => {
      const matching = chosen.files.filter(({ path }) => path.endsWith(ending));
      if (matching.length > 0) return matching;
      throw new Failure("source-missing", `the source ${name} ${chosen.version} has no file that ends in ${ending}`, {
        hint: `the profile must name some of ${chosen.files.map(({ path }) => path.split("/").at(-1)).join(", ")}`,
      });
    });
    return { ...chosen, files: [...new Set(files)] };
  });
}
