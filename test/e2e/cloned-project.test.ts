import { createHash } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";

function clone() {
  const cwd = temporaryFolder();
  const path = (name) => join(cwd, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  write("gpuenv.yaml", "gpu: rx580\n");
  return { cwd, path, write, read: (name) => readFileSync(path(name), "utf8") };
}

const recordName = ".gpuenv-generated.json";
const listed = (path, text) => ({ path, sha256: createHash("sha256").update(text).digest("hex"), kinds: ["flake"] });
const flake = ["generate", "flake", "--out", "."];

describe("a cloned record", () => {
  it("has none of the user's files deleted, and still gpuenv's own", async () => {
    const { cwd, path, write, read } = clone();
    await gpuenv([...flake, "--stack", "rocm-polaris"], { cwd, reject: true });
    const theirs = [
      ".git/HEAD",
      "README.md",
      "compose.yaml",
      "patches/mine.patch",
      "smoke/notes.txt",
      "gpuenv-build/a",
    ];
    for (const name of theirs) write(name, "known");
    const files = [...JSON.parse(read(recordName)).files, ...theirs.map((name) => listed(name, "known"))];
    write(recordName, JSON.stringify({ version: 1, files }));
    await gpuenv([...flake, "--overwrite"], { cwd, reject: true });
    expect(theirs.filter((name) => !existsSync(path(name)))).toEqual([]);
    expect([readdirSync(path("patches")), existsSync(path("rocm-overlay.nix"))]).toEqual([["mine.patch"], false]);
  });

  it("has none of them overwritten", async () => {
    const { cwd, write, read } = clone();
    write("flake.nix", "{ }");
    write(recordName, JSON.stringify({ version: 1, files: [listed("flake.nix", "{ }")] }));
    expect([(await gpuenv(flake, { cwd })).exitCode, read("flake.nix")]).toEqual([2, "{ }"]);
  });
});

describe("a cloned link", () => {
  it.each([
    ["gpuenv.yaml", ["init", "--overwrite", "--gpu", "vega56"], 0],
    ["sbom.json", ["build", "--sbom", "sbom.json"], 2],
    ["image.tar", ["build", "--output", "image.tar"], 2],
  ])("named %s is not written through", async (name, args, status) => {
    const [{ cwd, path }, victim] = [clone(), clone()];
    rmSync(path(name), { force: true });
    symlinkSync(victim.path("gpuenv.yaml"), path(name));
    const { exitCode } = await gpuenv(args, { cwd });
    expect([exitCode, lstatSync(victim.path("gpuenv.yaml")).size]).toEqual([status, "gpu: rx580\n".length]);
  });

  it("to another project's lock is replaced", async () => {
    const [{ cwd, path }, victim] = [clone(), clone()];
    await gpuenv(["lock"], { cwd: victim.cwd, reject: true });
    victim.write("gpuenv.lock", `${victim.read("gpuenv.lock")}\n`);
    const before = victim.read("gpuenv.lock");
    symlinkSync(victim.path("gpuenv.lock"), path("gpuenv.lock"));
    await gpuenv(["lock", "--update", "--keep-versions"], { cwd, reject: true });
    expect([victim.read("gpuenv.lock") === before, lstatSync(path("gpuenv.lock")).isFile()]).toEqual([true, true]);
  });

  it("on the way to --out is refused, and the user's own is followed", async () => {
    const [{ cwd, path }, target, mine] = [clone(), temporaryFolder(), temporaryFolder()];
    const generate = ["generate", "github-actions", "--gpu", "rx580", "--out", ".github/workflows"];
    for (const link of [path(".github"), join(mine, ".github")]) symlinkSync(target, link);
    expect([(await gpuenvJson(generate, { cwd })).json.error?.code, readdirSync(target)]).toEqual([
      "output-blocked",
      [],
    ]);
    await gpuenv(generate, { cwd: mine, reject: true });
    expect(readdirSync(target)).toEqual(["workflows"]);
  });
});

describe("under core.autocrlf", () => {
  async function checkOut({ cwd }) {
    const copy = temporaryFolder();
    const git = (...args) => execa("git", ["-c", "user.name=t", "-c", "user.email=t@example.org", ...args], { cwd });
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Test"]]) await git(...args);
    await git("clone", "--config", "core.autocrlf=true", ".", copy);
    return copy;
  }

  it.each([
    ["flake", "smoke/source.sh"],
    ["compose", "gpuenv-build/scripts/install.sh"],
  ])("%s is cloned whole, and mended where it had no .gitattributes", async (kind, script) => {
    const origin = clone();
    const generate = ["generate", kind, "--out", "out"];
    await gpuenv(generate, { cwd: origin.cwd, reject: true });
    const hasCr = (folder) => readFileSync(join(folder, "out", script), "utf8").includes("\r");
    const whole = await checkOut(origin);
    expect([hasCr(whole), (await gpuenv([...generate, "--check"], { cwd: whole })).exitCode]).toEqual([false, 0]);

    for (const name of readdirSync(origin.path("out"), { recursive: true }))
      if (name.endsWith(".gitattributes")) rmSync(origin.path(`out/${name}`));
    const converted = await checkOut(origin);
    expect(hasCr(converted)).toBe(true);
    await gpuenv(generate, { cwd: converted, reject: true });
    expect(hasCr(converted)).toBe(false);
  });

  it("the user's own .gitattributes stays", async () => {
    const { cwd, write, read } = clone();
    write(".gitattributes", "*.png binary\n");
    await gpuenv([...flake, "--overwrite"], { cwd, reject: true });
    expect([read(".gitattributes"), (await gpuenv([...flake, "--check"], { cwd })).exitCode]).toEqual([
      "*.png binary\n",
      0,
    ]);
  });
});
