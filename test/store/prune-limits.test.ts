import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { limitsOf } from "../../src/api/prune-limits.ts";
import { digestOf, keyOf } from "../../src/base/digest.ts";
import { recordImage } from "../../src/build/record-image.ts";
import { storeLayer } from "../../src/oci/layer-writer.ts";
import { rootFolder } from "../../src/oci/root-folder.ts";
import { Store } from "../../src/store/store.ts";
import { tar } from "../oci/made-up-tar.ts";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);

/** Three environments of 2 MB, half of it one shared layer, last used 1, 10 and 100 days ago; and an old index. */
async function usedStore() {
  const [GPUENV_HOME, project] = [temporaryFolder(), temporaryFolder()];
  const store = new Store(GPUENV_HOME);
  const layerOf = (path) =>
    storeLayer(store, async (out) => out.write(tar([{ path, text: randomBytes(5e5).toString("hex") }])));
  const base = await layerOf("base");
  const roots = {};
  for (const [tag, days] of Object.entries({ fresh: 1, older: 10, oldest: 100 })) {
    const image = { id: digestOf(tag), tag, layers: [base, await layerOf(tag)] };
    const user = tag === "older" ? project : undefined;
    roots[tag] = await rootFolder(store, image);
    await recordImage(store, image, { project: user });
    utimesSync(join(store.root, "uses", keyOf(image.id, user)), daysAgo(days), daysAgo(days));
  }
  const index = join(store.root, "indexes", keyOf("index"));
  writeFileSync(index, "x".repeat(1e5));
  utimesSync(index, daysAgo(20), daysAgo(20));
  store.close();
  const env = { GPUENV_HOME };
  const prune = async (...flags) => (await gpuenvJson(["prune", ...flags], { env })).json;
  const left = () => Object.entries({ ...roots, index }).flatMap(([name, path]) => (existsSync(path) ? name : []));
  return { env, project, prune, left, root: store.root };
}

const megabytes = (bytes) => Math.round(bytes / 1e5) / 10;

describe("prune", () => {
  it("shows each environment with its last use and projects, and counts a shared file once", async () => {
    const { env, project, prune, left } = await usedStore();
    const result = await prune("--dry-run", "--older-than", "30d");
    expect([result.bytes, result.freeableBytes, result.freedBytes].map(megabytes)).toEqual([4.1, 1, 0]);
    expect(result.environments).toMatchObject([
      { name: "fresh", kept: true, projects: [] },
      { name: "older", kept: true, projects: [project] },
      { name: "oldest", kept: false },
    ]);
    const { stdout } = await gpuenv(["prune", "--dry-run"], { env });
    expect(stdout).toMatch(new RegExp(`older +2 MB +used 10 days ago +would be removed +for "${project}"`));
    expect(left()).toHaveLength(4);
  });

  it.each([
    [["--older-than", "30d"], ["fresh", "older", "index"], 1, 3],
    [["--older-than", "1w"], ["fresh"], 2.1, 2],
    [["--keep", "3.5M"], ["fresh", "older"], 1.1, 3],
    [["--keep", "5 GB"], ["fresh", "older", "oldest", "index"], 0, 4],
    [["--keep", "2.5mb", "--older-than", "30d"], ["fresh"], 2.1, 2],
    [[], [], 4.1, 0],
  ])("%j leaves %j", async (flags, names, freed, sharedFiles) => {
    const { prune, left, root } = await usedStore();
    expect(megabytes((await prune(...flags)).freedBytes)).toBe(freed);
    expect(left()).toEqual(names);
    expect(readdirSync(join(root, "files"))).toHaveLength(sharedFiles);
    expect(megabytes((await prune("--dry-run")).bytes)).toBe(megabytes(4.1e6 - freed * 1e6));
  });

  it("reads amounts as people type them, and refuses one that could mean two things", () => {
    expect(["5G", "5gb", " 1.5 GiB ", "0"].map((keep) => limitsOf({ keep }).mostBytes)).toEqual([
      5e9,
      5e9,
      1.5 * 2 ** 30,
      0,
    ]);
    for (const olderThan of ["2w", "14 days", "336H"])
      expect(Math.abs(limitsOf({ olderThan }).usedSince - daysAgo(14))).toBeLessThan(5000);
    for (const olderThan of ["30", "3m", "-1d", "", "soon"])
      expect(() => limitsOf({ olderThan })).toThrow(/takes an age/);
    for (const keep of ["5", "1,5G", "G"]) expect(() => limitsOf({ keep })).toThrow(/takes a size/);
    expect(() => limitsOf({ all: true, keep: "1G" })).toThrow(/cannot go with/);
  });
});
