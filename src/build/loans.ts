import { closeSync, linkSync, mkdirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { Header } from "tar";
import { linkIn, withFields } from "../oci/tar-header.ts";
import { buildInputsPath } from "../runtime/runtime.ts";

const folderName = "lent";

/**
 * Most of an image is a few shared libraries, which dpkg, tar and the pipes between them would each copy. So dpkg
 * installs links to them, through which scripts can load them, and the layer gets the libraries in the links' place.
 */
export class Loans {
  private readonly byLink = new Map<string, { name: string; file: string; mode: number; size: number }>();

  constructor(private readonly folder: string) {}

  /** Where the content of a package's file goes, and the link that stands for it, if it is lent. */
  offer({ path = "", mode = 0, size = 0, uid, gid }: Header): { file: string; link: string } | undefined {
    if (!/\.so[.\d]*$/.test(path) || uid || gid || ![0o644, 0o755].includes(mode)) return undefined;
    const name = String(this.byLink.size);
    const [file, link] = [join(this.folder, name), `${buildInputsPath}/${folderName}/${name}`];
    this.byLink.set(link, { name, file, mode, size });
    return { file, link };
  }

  addTo(inputs: string): void {
    mkdirSync(join(inputs, folderName));
    for (const { name, file } of this.byLink.values()) linkSync(file, join(inputs, folderName, name));
  }

  /** What takes the place of a block of the layer's tar, if that is the header of one of the links. */
  repay(block: Buffer): Iterable<Buffer> | undefined {
    const loan = this.byLink.get(linkIn(block) ?? "");
    return loan && member(withFields(block, { size: loan.size, mode: loan.mode }), loan);
  }
}

function* member(header: Buffer, { file, size }: { file: string; size: number }): Generator<Buffer> {
  yield header;
  const chunk = Buffer.allocUnsafe(1 << 18);
  const descriptor = openSync(file, "r");
  try {
    for (let length = readSync(descriptor, chunk); length > 0; length = readSync(descriptor, chunk))
      yield chunk.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
  yield Buffer.alloc(-size & 511);
}
