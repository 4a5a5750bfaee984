import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { gpuenv, gpuenvJson, repository, temporaryFolder } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";

let written;
let offline;
beforeAll(async () => {
  offline = await startMirror(() => undefined);
  const { cwd, read } = project();
  await gpuenv(["lock"], { cwd, reject: true });
  written = read();
});
afterAll(() => offline.close());

function project(lock?: string, yaml = "gpu: rx580\n") {
  const cwd = temporaryFolder();
  const file = join(cwd, "gpuenv.lock");
  writeFileSync(join(cwd, "gpuenv.yaml"), yaml);
  if (lock) writeFileSync(file, lock);
  return { cwd, read: () => readFileSync(file, "utf8") };
}

function edited(edit) {
  const content = JSON.parse(written);
  const { groups } = content.environments[0];
  const named = (name) => [...groups.base, ...groups.stack].find((one) => one.name === name);
  edit({ content, groups, named });
  return JSON.stringify(content);
}
const without = (group, name) => group.splice(0, Infinity, ...group.filter((one) => one.name !== name));
const freshAndOffline = () => ({ ...offline.env, GPUENV_HOME: temporaryFolder() });

describe("a lock that has been edited", () => {
  const otherDpkg = ({ named }) => Object.assign(named("dpkg"), { size: 9, sha256: "0".repeat(64) });

  it.each([[["build"]], [["generate", "containerfile", "--out", "out"]]])(
    "to name another dpkg is refused by %j before any download",
    async (args) => {
      const [{ cwd }, env] = [project(edited(otherDpkg)), freshAndOffline()];
      const { exitCode, stderr } = await gpuenv(args, { cwd, env });
      expect(stderr).toMatch(/dpkg \S+ has another SHA-256 than Debian's\nhint: .*--trust-lock/);
      expect([exitCode, offline.count("pool"), existsSync(join(cwd, "out"))]).toEqual([2, 0, false]);
    },
  );

  it("is used under --trust-lock, with a warning", async () => {
    const { cwd } = project(edited(otherDpkg));
    const args = ["generate", "containerfile", "--out", "out", "--trust-lock"];
    const { exitCode, stderr } = await gpuenv(args, { cwd, env: freshAndOffline() });
    expect([exitCode, stderr]).toEqual([0, expect.stringMatching(/warning: .*--trust-lock/)]);
  });

  it.each([
    ["an emptied group", "plan", ({ groups }) => groups.stack.splice(0), /\+ clinfo, which has been taken out/],
    ["a false version", "plan", ({ named }) => (named("clinfo").version = "9"), /clinfo 9 is given the file/],
    ["a missing dependency", "lock", ({ groups }) => without(groups.stack, "libdrm2"), /lacks libdrm2/],
    ["a missing essential package", "lock", ({ groups }) => without(groups.base, "sed"), /lacks sed/],
  ])("to have %s does not fit for %s, even offline", async (_, command, edit, expected) => {
    const { exitCode, stderr } = await gpuenv([command], { ...project(edited(edit)), env: freshAndOffline() });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(expected)]);
  });

  it("is mended by the command in the hint", async () => {
    const { cwd, read } = project(edited(otherDpkg));
    await gpuenv(["lock", "--update", "--keep-versions", "--allow-expired-index"], { cwd, reject: true });
    expect(read()).not.toContain("0".repeat(64));
    expect((await gpuenv(["lock"], { cwd })).stdout).toContain("fits");
  });
});

it.each([
  ["the lock's writer", () => project(edited(({ content }) => (content.gpuenv = "\u001b]0;owned\u0007")))],
  ["a group's name", () => project(edited(({ groups }) => (groups["\u009b2J"] = [{}])))],
  ["a lock that is not JSON", () => project("\u001b[2J: [\n")],
  ["a key of gpuenv.yaml", () => project(undefined, '"\\e[2J": 1\n')],
  ["a value of gpuenv.yaml", () => project(undefined, 'gpu: rx580\npackage: ["\\x9b2J"]\n')],
])("an escape code in %s does not reach the terminal", async (_, make) => {
  const { exitCode, all } = await gpuenv(["plan"], { ...make(), all: true });
  expect(all.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(exitCode).toBe(2);
});

it.each([
  ["```yaml\ngpu: rx580\n```\n", /gpuenv.yaml:1: .*Markdown fence/],
  ["version: 1\ngpu:\u00a0rx580\nstack: clover\n", /gpuenv.yaml:2: a no-break space/],
])("names what came along with a paste: %j", async (yaml, expected) => {
  expect((await gpuenv(["plan"], project(undefined, yaml))).stderr).toMatch(expected);
});

describe("merge markers", () => {
  it.each(["\n", "\r\n"])("in a lock are named, and the hint mends it (%j)", async (newline) => {
    const conflict = (line) => `<<<<<<< HEAD\n${line}\n||||||| base\n=======\n${line} \n>>>>>>> theirs`;
    const { cwd, read } = project(written.replace(/^.*"name": "clinfo".*$/m, conflict).replaceAll("\n", newline));
    const env = freshAndOffline();
    const { error } = (await gpuenvJson(["build"], { cwd, env })).json;
    expect(error.message).toMatch(/gpuenv.lock:\d+: .*unfinished merge/);
    await gpuenv(/^gpuenv (lock(?: --\S+)*)/.exec(error.hint)[1].split(" "), { cwd, env, reject: true });
    expect(read()).toBe(written);
  });

  it("in gpuenv.yaml are named", async () => {
    const { stderr } = await gpuenv(["plan"], project(undefined, "<<<<<<< a\ngpu: rx580\n=======\n>>>>>>> b\n"));
    expect(stderr).toMatch(/gpuenv.yaml:1: .*unfinished merge/);
  });
});

describe("the same lock with other profiles", () => {
  it("names what differs, until the lock records it", async () => {
    const { cwd } = project(written);
    expect((await gpuenv(["lock"], { cwd })).stderr).toBe("");
    const profile = readFileSync(join(repository, "profiles/suites/trixie.yaml"), "utf8");
    const GPUENV_PROFILES = userProfiles({
      "suites/trixie.yaml": profile.replace("prune:\n", "prune:\n  - /usr/games/*\n"),
      "smoke/build.sh": "# mine\n",
    });
    const env = { GPUENV_PROFILES };
    const { stderr } = await gpuenv(["lock"], { cwd, env });
    expect(stderr).toMatch(/image ID may differ.*the profile for installing Debian trixie.*the files in smoke/);
    expect(stderr).not.toMatch(/build scripts|gfx803/);
    await gpuenv(["lock", "--update", "--keep-versions"], { cwd, env, reject: true });
    expect((await gpuenv(["lock"], { cwd, env })).stderr).toBe("");
  });

  it("is said by every build", async () => {
    const { cwd } = project(edited(({ content }) => (content.recipes[0].parts["gpuenv's build scripts"] = "0")));
    for (const _ of ["first", "again"])
      expect((await gpuenv(["build"], { cwd })).stderr).toMatch(/differ here: gpuenv's build scripts\./);
  });
});

it("a lock of the first release is shown with no network", async () => {
  const [{ cwd }, env] = [project(), freshAndOffline()];
  copyFileSync(join(repository, "images/released-locks/0.1.0/rusticl.lock"), join(cwd, "gpuenv.lock"));
  offline.reset();
  const { exitCode, stderr } = await gpuenv(["lock"], { cwd, env });
  expect([exitCode, offline.requests], stderr).toEqual([0, []]);
  expect(stderr).toMatch(/did not record its profiles/);
  expect(readdirSync(join(env.GPUENV_HOME, "v1/proofs"))).not.toEqual([]);
});
