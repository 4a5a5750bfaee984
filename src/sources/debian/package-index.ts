import { type BinaryPackage, readBinaryPackage } from "./binary-package.ts";
import type { LockedFile } from "./locked-packages.ts";
import { type Bytes, piecesOf, scanField, stanzaAt, stanzaStart } from "./stanzas.ts";
import { compareVersions } from "./version.ts";

/** An uncompressed Packages or Sources file. */
export interface IndexFile {
  archive: LockedFile["archive"];
  bytes: Bytes;
}

/** The binary packages of a suite. A stanza is read when it is asked for, and few of the 70,000 ever are. */
export class PackageIndex {
  // A place is an offset and the number of a file, packed into one small integer.
  private readonly places = new Map<string, number | number[]>();
  private readonly providerPlaces = new Map<string, number | number[]>();
  private readonly parsed = new Map<string, BinaryPackage[]>();
  private readonly markedEssential = new Set<string>();

  constructor(private readonly files: IndexFile[]) {
    files.forEach(({ bytes }, file) => {
      for (const { piece, start } of piecesOf(bytes)) {
        this.scan(piece, (offset) => (start + stanzaStart(piece, offset)) * files.length + file);
      }
    });
  }

  names(): Iterable<string> {
    return this.places.keys();
  }

  /** Newest first. A version that two files list is taken from the earlier. */
  versionsOf(name: string): BinaryPackage[] {
    let versions = this.parsed.get(name);
    if (!versions) {
      versions = this.read(this.places.get(name))
        .filter((one, i, all) => all.findIndex(({ version }) => version === one.version) === i)
        .sort((a, b) => compareVersions(b.version, a.version));
      this.parsed.set(name, versions);
    }
    return versions;
  }

  /** The names of the packages of which some version provides `name`, sorted. */
  providersOf(name: string): string[] {
    return [...new Set(this.read(this.providerPlaces.get(name)).map((provider) => provider.name))].sort();
  }

  essentialNames(): string[] {
    return [...this.markedEssential].filter((name) => this.versionsOf(name)[0]?.essential).sort();
  }

  private scan(piece: Buffer, placeOf: (offset: number) => number): void {
    for (const { value, offset } of scanField(piece, "Package")) add(this.places, value, placeOf(offset));
    for (const { value, offset } of scanField(piece, "Provides")) {
      const place = placeOf(offset);
      for (const [, name = ""] of value.matchAll(/(?:^|,)\s*([^\s,:(]+)/g)) add(this.providerPlaces, name, place);
    }
    for (const { offset } of scanField(piece, "Essential"))
      this.markedEssential.add(stanzaAt(piece, offset).package ?? "");
  }

  private read(places: number | number[] = []): BinaryPackage[] {
    return [places].flat().flatMap((place) => {
      const file = this.files[place % this.files.length];
      if (!file) return [];
      const [first] = piecesOf(file.bytes, Math.floor(place / this.files.length), 2048);
      return first ? [readBinaryPackage(stanzaAt(first.piece, 0), file.archive)] : [];
    });
  }
}

function add(places: Map<string, number | number[]>, name: string, place: number): void {
  const known = places.get(name);
  if (Array.isArray(known)) known.push(place);
  else places.set(name, known === undefined ? place : [known, place]);
}
