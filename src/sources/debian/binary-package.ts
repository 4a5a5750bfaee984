import * as z from "zod";
import { Failure } from "../../base/errors.ts";
import { type LockedFile, type LockedPackage, lockedPackage } from "./locked-packages.ts";
import { type Provider, parseRelations, type Relation } from "./relations.ts";
import type { Fields } from "./stanzas.ts";

/** One version of a package in an index. */
export interface BinaryPackage extends Provider {
  essential: boolean;
  /** Lower is more important. */
  priority: number;
  /** Pre-Depends and Depends. */
  depends: Relation[][];
  /** Conflicts and Breaks. */
  conflicts: Relation[];
  /** Throws where the stanza lacks what a lock needs, which matters only for a package that is chosen. */
  lock(): LockedPackage;
}

const priorities = ["required", "important", "standard", "optional", "extra"];

export function readBinaryPackage(fields: Fields, archive: LockedFile["archive"]): BinaryPackage {
  const { package: name = "", version = "" } = fields;
  const lock = (): LockedPackage => {
    const [, source = name, sourceVersion = version] = /^(\S+)(?:\s+\((\S+)\))?$/.exec(fields.source ?? "") ?? [];
    const { architecture, filename: path, sha256 } = fields;
    const entry = { name, version, architecture, source, sourceVersion, archive, path, sha256 };
    return checkEntry(lockedPackage, { ...entry, size: Number(fields.size) }, name);
  };
  return {
    name,
    version,
    multiArch: fields["multi-arch"],
    essential: fields.essential === "yes",
    priority: priorities.indexOf(fields.priority ?? "optional"),
    provides: parseRelations(fields.provides).flat(),
    depends: [...parseRelations(fields["pre-depends"]), ...parseRelations(fields.depends)],
    conflicts: [...parseRelations(fields.conflicts), ...parseRelations(fields.breaks)].flat(),
    lock,
  };
}

export function checkEntry<T>(schema: z.ZodType<T>, entry: unknown, name: string): T {
  const { data, error } = schema.safeParse(entry);
  if (!error) return data;
  throw new Failure(
    "bad-index",
    `Debian's index has an entry for ${name} that cannot be used: ${z.prettifyError(error)}`,
  );
}
