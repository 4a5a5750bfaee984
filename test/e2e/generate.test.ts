import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { gpuenv, gpuenvJson, repository, temporaryFolder } from "../support/gpuenv.ts";

const nixos = (out, ...flags) => ["generate", "nixos", "--gpu", "rx580", "--out", out, ...flags];

function contentsOf(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

function profilesWith(files) {
  const folder = temporaryFolder();
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), JSON.stringify({ version: 1, ...data }));
  }
  return { env: { GPUENV_PROFILES: folder } };
}

test("writes the same bytes anywhere, with the image's own patch and smoke source", async () => {
  const cwd = temporaryFolder();
  const first = await gpuenv(nixos("gpu", "--stack", "rocm-polaris"), { cwd });
  expect(first.exitCode, first.stderr).toBe(0);
  expect(first.stdout).toContain("imports = [ ./gpu ];");
  const second = await gpuenv(nixos("a ${b}/", "--stack", "rocm-polaris"), { cwd, env: { TZ: "Asia/Tokyo" } });
  expect(second.stdout).toContain('imports = [ (./. + "/a \\${b}") ];');

  const files = contentsOf(join(cwd, "gpu"));
  expect(contentsOf(join(cwd, "a ${b}"))).toEqual(files);
  expect(files["patches/rocm-polaris.patch"]).toBe(
    contentsOf(join(repository, "images/patches"))["rocm-polaris.patch"],
  );
  const unpacked = temporaryFolder();
  await execa("sh", [join(cwd, "gpu/smoke/source.sh")], { cwd: unpacked });
  expect(contentsOf(unpacked)).toEqual(contentsOf(join(repository, "images/smoke")));
  expect(Object.values(files).join()).not.toContain(repository);
});

test("guards an edit, reports it as drift, and clears up after a change of stack", async () => {
  const out = temporaryFolder();
  const polaris = nixos(out, "--stack", "rocm-polaris");
  await gpuenv(polaris);
  expect((await gpuenv([...polaris, "--check"])).exitCode).toBe(0);

  appendFileSync(join(out, "default.nix"), "# mine\n");
  const edited = contentsOf(out);
  const check = await gpuenvJson([...polaris, "--check"]);
  expect([check.exitCode, check.json.ok]).toEqual([1, false]);
  expect(check.json.files).toContainEqual({ path: "default.nix", state: "edited" });
  const refused = await gpuenv(nixos(out, "--stack", "rusticl"));
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toMatch(/default\.nix has been edited\nhint: .*--overwrite/);
  expect(contentsOf(out)).toEqual(edited);

  expect((await gpuenv(nixos(out, "--stack", "rusticl", "--overwrite"))).exitCode).toBe(0);
  expect([existsSync(join(out, "patches")), existsSync(join(out, "rocm-overlay.nix"))]).toEqual([false, false]);
});

test("takes the card from gpuenv.yaml, and warns when it changes another kind's files", async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "gpuenv.yaml"), "gpu: gfx900\nstack: rusticl\n");
  await gpuenv(["generate", "flake", "--out", "."], { cwd });
  expect(contentsOf(cwd)["card.nix"]).toContain('gfx = "gfx900"');
  const { stderr } = await gpuenv(["generate", "nixos", "--out", ".", "--stack", "vulkan"], { cwd });
  expect(stderr).toContain("run gpuenv generate flake");
  expect(existsSync(join(cwd, "flake.nix"))).toBe(true);
});

test("says what cannot be carried to NixOS, on the terminal and in the module", async () => {
  const out = temporaryFolder();
  const options = profilesWith({ "apps/mine.yaml": { name: "mine", summary: "x", env: { ONLY_FOR_MINE: "1" } } });
  const { json, stderr } = await gpuenvJson(nixos(out, "--with", "mine", "--package", "clpeak"), options);
  expect(json.warnings).toHaveLength(2);
  for (const text of [stderr, contentsOf(out)["card.nix"]]) {
    expect(text).toContain("mine is not in the module");
    expect(text).toContain("clpeak is not in the module");
    expect(text).not.toContain("ONLY_FOR_MINE");
  }
});

const ownStack = { name: "mine", summary: "x", release: "1", suite: "trixie", api: "opencl" };
const offers = [{ features: ["opencl-1.2"] }];
const mapping = { name: "rusticl", driver: "mesa", manifest: { outputs: ["opencl"] } };

test.each([
  ["a mistyped kind", ["generate", "nixso", "--out", "out"], {}, "did you mean nixos"],
  ["no --out", ["generate", "nixos", "--gpu", "rx580"], {}, "--out"],
  ["an empty --out", nixos(""), {}, "--out is empty"],
  ["--check with --overwrite", nixos("out", "--check", "--overwrite"), {}, "cannot go with"],
  ["a stack that the card cannot use", nixos("out", "--stack", "rocm"), {}, "rocm-polaris"],
  [
    "a stack with no NixOS profile",
    nixos("out", "--stack", "mine"),
    { "stacks/mine.yaml": { ...ownStack, offers } },
    "nixos/stacks/mine.yaml",
  ],
  [
    "Nix code in place of an attribute",
    nixos("out"),
    { "nixos/stacks/rusticl.yaml": { ...mapping, driver: "mesa; x" } },
    "rusticl.yaml:1: driver",
  ],
])("refuses %s", async (_, args, profiles, message) => {
  const cwd = temporaryFolder();
  const { exitCode, stderr } = await gpuenv(args, { cwd, ...profilesWith(profiles) });
  expect(stderr).toContain(message);
  expect([exitCode, readdirSync(cwd)]).toEqual([2, []]);
});
