import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, it } from "vitest";
import { mergeTree } from "../../src/store/merge-tree.ts";
import { Store } from "../../src/store/store.ts";
import { gpuenv, gpuenvJson, sharedStore, temporaryFolder } from "../support/gpuenv.ts";

beforeAll(() => gpuenv(["build", "--gpu", "rx580"], { reject: true }));

function put(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const project = () => put(temporaryFolder(), { "gpuenv.yaml": "gpu: rx580\n" });

/** A user with no GPUENV_HOME, whose cache borrows the images of the shared store. Nothing here may prune it. */
function user(XDG_DATA_HOME = temporaryFolder()) {
  const XDG_CACHE_HOME = temporaryFolder();
  const cache = join(XDG_CACHE_HOME, "gpuenv/v1");
  mkdirSync(cache, { recursive: true });
  for (const name of ["downloads", "layers", "steps", "roots"])
    symlinkSync(join(sharedStore, "v1", name), join(cache, name));
  const env = { GPUENV_HOME: "", XDG_CACHE_HOME, XDG_DATA_HOME };
  const run = (cwd, script, flags = ["--gpu", "rx580"]) =>
    gpuenv(["run", ...flags, "--", "sh", "-c", `cd; ${script}`], { cwd, env, reject: true });
  return { cache, env, run };
}

describe("homes", () => {
  it("are one for each project and one for the rest, on any card, in the data folder", async () => {
    const { cache, env, run } = user();
    const [first, second] = [project(), project()];
    await run(first, "touch first");
    await run(temporaryFolder(), "touch outside");
    mkdirSync(join(first, "below"));
    expect((await run(join(first, "below"), "ls", ["--gpu", "gfx1030", "--stack", "rusticl"])).stdout).toBe("first");
    expect((await run(second, "ls")).stdout).toBe("");
    expect((await run(temporaryFolder(), "ls", ["--gpu", "hd7970"])).stdout).toBe("outside");
    expect(readdirSync(join(cache, "homes"))).toEqual([]);

    const { homes } = (await gpuenvJson(["prune", "--dry-run"], { env: { ...env, XDG_CACHE_HOME: temporaryFolder() } }))
      .json;
    const { path } = homes.find((home) => home.project === first);
    expect([path.startsWith(env.XDG_DATA_HOME), readdirSync(path)]).toEqual([true, ["first"]]);
    await gpuenv(["prune", "--all"], { env: { ...env, XDG_CACHE_HOME: temporaryFolder() }, reject: true });
    expect(existsSync(path)).toBe(false);
  });

  // The folders' names are those that gpuenv 0.1.0 gave.
  it("keep what the homes of gpuenv 0.1.0 held, for those who had them", async () => {
    const { cache, run } = user();
    const old = project();
    put(join(cache, "homes"), {
      "gfx803-rusticl-c2682d07656b/.config/potfile": "mine",
      "gfx900-rocm-c2682d07656b/.config/potfile": "on the Vega",
      "gfx900-rocm-c2682d07656b/model": "model",
      "gfx803-vulkan-0123456789ab/other-apps": "other",
    });
    const { stdout, stderr } = await run(
      old,
      "cat .config/potfile; echo; ls; echo changed > .config/potfile; rm model",
    );
    expect(stdout).toBe("mine\nmodel");
    expect(readFileSync(/cannot be read: (.*)/.exec(stderr)[1], "utf8")).toBe("on the Vega");
    expect(readdirSync(join(cache, "homes"))).toEqual([]);

    expect((await run(old, "ls")).stdout).toBe("");
    expect((await run(temporaryFolder(), "cat .config/potfile; echo; ls")).stdout).toBe("mine\nmodel\nother-apps");
    await setTimeout(20);
    expect((await run(project(), "ls -A")).stdout).toBe("");
  });

  it("take them out of a cache on another file system", async ({ onTestFinished }) => {
    const data = `/dev/shm/gpuenv-test-${process.pid}`;
    onTestFinished(() => rmSync(data, { recursive: true, force: true }));
    const { cache, run } = user(data);
    put(join(cache, "homes"), { "gfx803-rusticl-c2682d07656b/a/b": "kept" });
    expect((await run(temporaryFolder(), "cat a/b")).stdout).toBe("kept");
    expect(readdirSync(join(cache, "homes"))).toEqual([]);
  });

  it("get a model for no more space, and nothing through a link that a command left", async () => {
    const [from, to, outside] = [
      put(temporaryFolder(), { "dir/file": "1", model: "" }),
      temporaryFolder(),
      temporaryFolder(),
    ];
    truncateSync(join(from, "model"), 100e6);
    symlinkSync(outside, join(to, "dir"));
    expect(await mergeTree(new Store(temporaryFolder()), from, to)).toEqual([join(from, "dir")]);
    expect([readdirSync(outside), statSync(join(to, "model")).nlink]).toEqual([[], 2]);
  });
});
