import { constants, copyFileSync, lstatSync, mkdtempSync, readdirSync, readlinkSync, utimesSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { fileTime } from "../../oci/file-time.ts";
import { TreeWriter } from "../../oci/tree-writer.ts";
import type { Store } from "../../store/store.ts";
import type { BuildStep } from "../runtime.ts";

/** The step's root, or a copy of one that is shared. Btrfs, XFS and ZFS clone the files. */
export async function writableRoot({ root, isShared, scratch }: BuildStep, store: Store): Promise<string> {
  if (!isShared) return root;
  const tree = new TreeWriter(`${mkdtempSync(`${scratch}/copy-`)}/root`);
  const copyFolder = async (folder: string): Promise<void> => {
    await setImmediate(undefined, { signal: store.scope.signal });
    for (const entry of readdirSync(`${root}/${folder}`, { withFileTypes: true })) {
      const path = folder + entry.name;
      const [from, to] = [`${root}/${path}`, `${tree.root}/${path}`];
      if (entry.isSymbolicLink()) tree.symbolicLink(path, readlinkSync(from));
      else if (entry.isDirectory()) {
        tree.folder(path, lstatSync(from).mode);
        await copyFolder(`${path}/`);
      } else {
        copyFileSync(from, to, constants.COPYFILE_FICLONE);
        utimesSync(to, fileTime, fileTime);
      }
    }
  };
  await copyFolder("");
  return tree.root;
}
