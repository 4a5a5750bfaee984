import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { temporaryFolder } from "./gpuenv.ts";
import { sha256, stanza } from "./mirror-archive.ts";

/** Builds a package among the downloads of the store at `root`, as a lock would name it. Its xz blocks are of 1 MiB. */
export async function packageInStore(root, { name = "made-up", fields, files = {}, spoil = (bytes) => bytes }) {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "p/DEBIAN"), { recursive: true, mode: 0o755 });
  const control = { Package: name, Version: 1, Architecture: "all", Maintainer: "-", Description: "-", ...fields };
  for (const [path, content] of Object.entries({ "DEBIAN/control": stanza(control), ...files }))
    writeFileSync(join(folder, "p", path), content);
  await execa("dpkg-deb", ["--root-owner-group", "-Zxz", "-z0", "--build", "p", "p.deb"], { cwd: folder });
  const bytes = spoil(readFileSync(join(folder, "p.deb")));
  writeFileSync(join(root, "downloads", sha256(bytes)), bytes);
  return { name, size: bytes.length, sha256: sha256(bytes) };
}
