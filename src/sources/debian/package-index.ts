import type { Bytes } from "../../base/file-bytes.ts";
import { type BinaryPackage, readBinaryPackage } from "./binary-package.ts";
import type { LockedFile } from "./locked-packages.ts";
import { allNames, type Names, namesIn, offsetsOf } from "./name-table.ts";
import { piecesOf, stanzaAt } from "./stanzas.ts";
import { compareVersions } from "./version.ts";

/** An uncompressed Packages or Sources file. */
export interface IndexFile {
  archive: LockedFile["archive"];
  bytes: Bytes;
  /** Where they are known already. */
  names?: Names;
}

/** The binary packages of a suite. A stanza is read when it is asked for, and few of the 70,000 ever are. */
export class PackageIndex {
  private readonly files: Required<IndexFile>[];
  private readonly parsed = new Map<string, BinaryPackage[]>();

  constructor(files: IndexFile[]) {
    this.files = files.map((file) => ({ ...file, names: file.names ?? namesIn(file.bytes) }));
  }

  names(): Iterable<string> {
    return new Set(this.files.flatMap(({ names }) => allNames(names.packages)));
  }

  /** Newest first. A version that two files list is taken from the earlier. */
  versionsOf(name: string): BinaryPackage[] {
    let versions = this.parsed.get(name);
    if (!versions) {
      versions = this.read("packages", name)
        .filter((one, i, all) => all.findIndex(({ version }) => version === one.version) === i)
        .sort((a, b) => compareVersions(b.version, a.version));
      this.parsed.set(name, versions);
    }
    return versions;
  }

  /** The names of the packages of which some version provides `name`, sorted. */
  providersOf(name: string): string[] {
    return [...new Set(this.read("providers", name).map((provider) => provider.name))].sort();
  }

  essentialNames(): string[] {
    const marked = new Set(this.files.flatMap(({ names }) => names.essential));
    return [...marked].filter((name) => this.versionsOf(name)[0]?.essential).sort();
  }

  private read(table: "packages" | "providers", name: string): BinaryPackage[] {
    return this.files.flatMap(({ archive, bytes, names }) =>
      offsetsOf(name, names[table]).flatMap((offset) => {
        const [first] = piecesOf(bytes, offset, 2048);
        return first ? [readBinaryPackage(stanzaAt(first.piece, 0), archive)] : [];
      }),
    );
  }
}
