import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../base/errors.ts";
import { TreeWriter } from "../oci/tree-writer.ts";
import { pipPackage, wheelTools } from "../plan/python.ts";
import { toolsGroup } from "../plan/recipe.ts";
import type { DebianClient } from "../sources/debian/debian-client.ts";
import type { DebianPart } from "../sources/debian/locked-packages.ts";
import type { Store } from "../store/store.ts";
import { unpackHere } from "./unpack-here.ts";

const indexModule = "usr/lib/python3/dist-packages/pip/_internal/models/index.py";

/** Where the lock's pip looks when no setting names an index. It is read from the package, so that nothing need run. */
export async function pipsIndex({ groups, date }: DebianPart, debian: DebianClient, store: Store): Promise<string> {
  const pip = groups[toolsGroup(wheelTools)]?.find(({ name }) => name === pipPackage);
  const tree = new TreeWriter(store.scratchPath());
  if (pip) {
    const deb = await debian.download(pip, { label: `${pip.name} ${pip.version}`, date });
    await unpackHere({ deb, plain: store.scratchPath() }, tree, (path) => path === indexModule, store.scope.signal);
  }
  const file = join(tree.root, indexModule);
  const site = existsSync(file) && /^PyPI = PackageIndex\(\s*"(https:[^"]+)"/m.exec(readFileSync(file, "utf8"))?.[1];
  if (site) return new URL("simple/", site).href;
  throw new Failure("no-index", "no setting names an index of Python packages, and neither does the lock's pip", {
    hint: "name one in PIP_INDEX_URL",
  });
}
