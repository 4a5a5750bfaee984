import { linkSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Header } from "tar";
import { keyOf } from "../base/digest.ts";
import type { Replacement } from "../oci/layer-writer.ts";
import { linkIn, withFields } from "../oci/tar-header.ts";
import { createFile, type NewFile } from "../oci/tree-writer.ts";
import { buildInputsPath } from "../runtime/runtime.ts";

const folderName = "lent";

/** Takes a package's file if it can be lent, and gives where its content goes and the link that stands for it. */
export type Lend = (header: Header) => { file: NewFile; link: string } | undefined;

/**
 * Most of an image is a few shared libraries, which dpkg, tar and the pipes between them would each copy. So dpkg
 * installs links to them, through which scripts can load them, and the layer gets the libraries in the links' place.
 */
export class Loans {
  private readonly byLink = new Map<string, { key: string; mode: number; size: number }>();

  constructor(private readonly folder: string) {}

  from(item: { sha256: string }): Lend {
    return ({ path = "", mode = 0, size = 0, uid, gid }) => {
      if (!/\.so[.\d]*$/.test(path) || uid || gid || ![0o644, 0o755].includes(mode)) return undefined;
      const key = keyOf(item.sha256, path);
      const link = `${buildInputsPath}/${folderName}/${key}`;
      this.byLink.set(link, { key, mode, size });
      return { file: createFile(join(this.folder, key), mode), link };
    };
  }

  addTo(inputs: string): void {
    mkdirSync(join(inputs, folderName));
    for (const { key } of this.byLink.values()) linkSync(join(this.folder, key), join(inputs, folderName, key));
  }

  /** What takes the place of a block of the layer's tar, if that is the header of one of the links. */
  repay(block: Buffer): Replacement | undefined {
    const loan = this.byLink.get(linkIn(block) ?? "");
    if (!loan) return undefined;
    const { key, mode, size } = loan;
    return { header: withFields(block, { size, mode }), file: join(this.folder, key), key };
  }
}
