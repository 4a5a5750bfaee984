import { existsSync, mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { keyOf } from "../../src/base/digest.ts";
import { ownerTag } from "../../src/base/process-owner.ts";
import { Store } from "../../src/store/store.ts";
import { command, gpuenvJson, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

const prune = async (GPUENV_HOME, ...flags) => (await gpuenvJson(["prune", ...flags], { env: { GPUENV_HOME } })).json;
const earlierHome = "v1/homes/gfx803-rusticl-c2682d07656b";

function folderWith(...paths) {
  const folder = temporaryFolder();
  for (const path of paths.map((name) => join(folder, name))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "text");
    for (const old of [path, dirname(path)]) utimesSync(old, 1e9, 1e9);
  }
  return folder;
}

describe("prune", () => {
  it("frees what nobody holds, and homes only under --all", async () => {
    const home = temporaryFolder();
    const write = (text) => ({ make: async (path) => writeFileSync(path, text) });
    const [ended, running] = [new Store(home), new Store(home)];
    const free = await ended.obtain("layers", keyOf("free"), write("12345"));
    const userFiles = await ended.obtain("homes", keyOf("mine"), write("123"));
    const held = await running.obtain("layers", keyOf("held"), write("1"));
    ended.close();

    expect(await prune(home, "--dry-run")).toMatchObject({ bytes: 9, freedBytes: 0 });
    expect(await prune(home)).toMatchObject({ freedBytes: 5 });
    expect([free, held, userFiles].map(existsSync)).toEqual([false, true, true]);
    expect(await prune(home, "--all")).toMatchObject({ freedBytes: 3 });
  });

  it("removes nothing that gpuenv did not make", async () => {
    const theirs = [
      "work/notes",
      "work/thesis-2024-backup/a",
      "downloads/film.mkv",
      "homes/ada/a",
      "locks/a",
      "pruning",
    ];
    const home = folderWith(...theirs.map((path) => `v1/${path}`), `v1/layers/${keyOf("ours")}`);
    expect(await prune(home, "--all")).toMatchObject({ bytes: 4, freedBytes: 4 });
    expect(theirs.filter((path) => !existsSync(join(home, "v1", path)))).toEqual([]);
  });

  it("writes nothing in a dry run", async () => {
    const home = folderWith(`v1/work/${ownerTag().replace(/\d+$/, "4194999")}-abcdef/a`, `${earlierHome}/a`);
    const state = () =>
      readdirSync(home, { recursive: true }).map((path) => [path, statSync(join(home, path)).ctimeMs]);
    const before = state();
    expect(await prune(home, "--dry-run", "--all")).toMatchObject({ bytes: 4 });
    expect(await prune(join(home, "absent"), "--dry-run")).toMatchObject({ bytes: 0 });
    expect(state()).toEqual(before);
  });

  it.each([
    ["", "n\n", true],
    ["", "\n", true],
    ["", "Yes\n", false],
    ["--yes", "", false],
  ])("--all %s on a terminal, answered %j, keeps the homes: %s", async (flag, input, isKept) => {
    const GPUENV_HOME = folderWith(`${earlierHome}/potfile`);
    const line = `"${process.execPath}" "${command}" prune --all ${flag}`;
    const { stdout } = await execa("script", ["-qec", line, "/dev/null"], {
      input,
      env: { ...testEnvironment, GPUENV_HOME },
    });
    expect(new RegExp(`${earlierHome}\\s+Remove 1 home`).test(stdout)).toBe(flag === "");
    expect(existsSync(join(GPUENV_HOME, earlierHome))).toBe(isKept);
  });
});
