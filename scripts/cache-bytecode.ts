import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { execa } from "execa";
import { Header } from "tar";
import { shippedPath } from "../src/base/installation.ts";
import { assembleImage } from "../src/build/assemble-image.ts";
import { toolsKey } from "../src/build/host-tools/tools-key.ts";
import { recordResult } from "../src/build/step-results.ts";
import { layerSteps, type Step } from "../src/build/steps.ts";
import { readCatalog } from "../src/catalog/read-catalog.ts";
import { noHost } from "../src/host/host-facts.ts";
import { inputsOf } from "../src/lock/lock.ts";
import { shippedLock, shippedLockPath } from "../src/lock/shipped-locks.ts";
import { storeLayer } from "../src/oci/layer-writer.ts";
import { obtainTree, rootFolder } from "../src/oci/root-folder.ts";
import { TreeWriter } from "../src/oci/tree-writer.ts";
import { makePlan } from "../src/plan/make-plan.ts";
import type { Plan } from "../src/plan/plan.ts";
import { requestFrom } from "../src/project/project.ts";
import { Store } from "../src/store/store.ts";

const gpu = "rx580";
const saveCaches = `const bundles = require(${JSON.stringify(shippedPath("dist/gpuenv.js"))});
  process.on("exit", () => {
    for (const { script, cacheFile } of bundles.values()) require("node:fs").writeFileSync(cacheFile, script.createCachedData());
  });`;

/** V8 compiles a function when it is first called, so its cache is taken after real runs. Each adds to the last. */
export async function cacheBytecode(): Promise<void> {
  const folder = mkdtempSync(shippedPath("dist/warm-up-"));
  const gpuenv = (...args: string[]): Promise<unknown> =>
    execa(process.execPath, ["--input-type=commonjs", "--eval", saveCaches, "--", "gpuenv", ...args], {
      cwd: folder,
      env: { GPUENV_HOME: folder, GPUENV_SYSROOT: folder, GPUENV_PROFILES: folder },
      // The empty image has no sandbox to start, and other systems have no PCI bus to read.
      reject: args[0] !== "run" && process.platform === "linux",
    });
  const catalog = await readCatalog();
  const plan = makePlan(requestFrom([{ gpu }]), catalog, noHost);
  const lock = await shippedLock(plan);
  writeFileSync(join(folder, "gpuenv.yaml"), `# A comment\nversion: 1\ngpu: ${gpu}\nwith: []\n`);
  for (const command of ["--help", "detect", "plan"]) await gpuenv(command);
  if (process.platform === "linux" && lock?.inputs === inputsOf(plan)) {
    await storeEmptyImage(new Store(folder), plan, layerSteps(plan, lock, catalog));
    copyFileSync(shippedLockPath(plan), join(folder, "gpuenv.lock"));
    await gpuenv("run", "--runtime", "sandbox", "--", "true");
  }
  rmSync(folder, { recursive: true });
  cacheWhole("quick");
  for (const name of ["tar", "undici"]) cacheLoading(name);
}

/** For a library that only a download or a build calls, which cannot be run here. */
function cacheLoading(name: string): void {
  const script = new Script(readFileSync(shippedPath(`dist/${name}.js`), "latin1"));
  const module = { exports: {} };
  script.runInThisContext()(createRequire(import.meta.url), module, module.exports);
  writeFileSync(shippedPath(`dist/${name}.cache`), script.createCachedData());
}

/** For a small bundle, nearly all of which runs. */
function cacheWhole(name: string): void {
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(shippedPath(`dist/${name}.js`), "latin1"));
  // The cache names the flags with which it is written, and is refused under others.
  setFlagsFromString("--lazy");
  writeFileSync(shippedPath(`dist/${name}.cache`), script.createCachedData());
}

/** With it, `run` needs no network, and gets as far as starting the sandbox. */
async function storeEmptyImage(store: Store, plan: Plan, steps: Step[]): Promise<void> {
  const tar = Buffer.alloc(1536);
  new Header({ path: "usr/bin/true", type: "File", size: 0 }).encode(tar);
  const layer = await storeLayer(store, async (output) => output.write(tar));
  for (const step of steps) await recordResult(store, step, layer);
  await obtainTree(store, toolsKey("common"), "all files", async (root) => {
    const tree = new TreeWriter(root);
    tree.file("usr/bin/perl", 0o644, 0).close();
    return tree;
  });
  await rootFolder(
    store,
    assembleImage(
      plan,
      steps.map(() => layer),
    ),
  );
}
