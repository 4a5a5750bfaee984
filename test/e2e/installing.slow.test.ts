import { cpSync, existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, it } from "vitest";
import { examples, runScript } from "../library/consumer.ts";
import { repository, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

const source = temporaryFolder();

// A copy, since packing rebuilds dist/, which other tests are running.
beforeAll(async () => {
  const { stdout } = await execa("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: repository,
  });
  for (const file of stdout.split("\0").filter((name) => name && existsSync(join(repository, name)))) {
    cpSync(join(repository, file), join(source, file));
  }
  const git = (...args) =>
    execa("git", ["-c", "user.name=test", "-c", "user.email=test@example.org", ...args], { cwd: source });
  await git("init");
  await git("add", ".");
  await git("commit", "--message=Test");
});

async function expectWorking(program) {
  const run = (...args) => execa(program, args, { cwd: temporaryFolder(), env: testEnvironment });
  expect(JSON.parse((await run("up", "--gpu", "rx580", "--json")).stdout).ok).toBe(true);
  expect(
    (await run("generate", "nixos", "--gpu", "rx580", "--stack", "rocm-polaris", "--out", "out")).stdout,
  ).toContain("default.nix");
  expect((await run("plan", "--gpu", "rx580", "--with", "darktable")).stdout).toContain("darktable");
}

async function expectLibrary(cwd) {
  const { stdout, stderr } = await runScript(examples["up.mjs"], { cwd });
  expect(stdout, stderr).toContain("Passed, cpu");
  writeFileSync(
    join(cwd, "typed.mts"),
    `import { GpuenvError, open, type UpResult } from "gpuenv";
    await using gpuenv = await open();
    export const report: UpResult = await gpuenv.up({ gpu: "rx580", with: ["pyopencl"], timeout: 5 });
    export const isOurs = (error: unknown): string | undefined => (error instanceof GpuenvError ? error.hint : "");
    (await gpuenv.task({ name: "train", args: ["5"] })).status satisfies number;
    (await gpuenv.task()).tasks[0].command satisfies string;
    (await gpuenv.add({ names: ["pip:numpy"] })).added[0].key satisfies "with" | "package" | "pip";
    (await gpuenv.outdated()).packages[0].security satisfies boolean;
    (await gpuenv.export({ name: "train", remove: true })).files[0].path satisfies string;
    // @ts-expect-error
    await gpuenv.remove({});
    // @ts-expect-error
    await gpuenv.run({ on: "moon", command: ["true"] });
    // @ts-expect-error
    await gpuenv.publish({});
    // @ts-expect-error
    report.checks[0].level satisfies number;`,
  );
  const types = ["--types", "node", "--typeRoots", join(repository, "node_modules/@types")];
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext", ...types];
  const checked = await execa(join(repository, "node_modules/.bin/tsc"), [...flags, "typed.mts"], {
    cwd,
    reject: false,
  });
  expect([checked.stdout, checked.exitCode]).toEqual(["", 0]);
}

describe("gpuenv, installed elsewhere", () => {
  it("works from npm pack's tarball", async () => {
    const prefix = temporaryFolder();
    const { stdout } = await execa("npm", ["pack", "--silent", `git+file://${source}`], { cwd: prefix });
    await execa("npm", ["install", "--global", `--prefix=${prefix}`, join(prefix, stdout)], { cwd: prefix });
    await expectWorking(join(prefix, "bin/gpuenv"));
    await expectLibrary(join(prefix, "lib"));
  });

  it("gets on an ordinary user's PATH from a fresh clone with one command, with its manual page", async () => {
    const HOME = temporaryFolder();
    const clone = join(HOME, "gpuenv");
    await execa("git", ["clone", "--quiet", source, clone]);
    // The user gets this machine's registry, and nothing else of root's.
    const npm_config_registry = (await execa("npm", ["config", "get", "registry"])).stdout;
    await execa("chown", ["-R", "65534:65534", HOME]);
    const inherited = Object.entries(process.env).filter(([name]) =>
      /^(NODE_EXTRA_CA_CERTS|https?_proxy|no_proxy)$/i.test(name),
    );
    const PATH = `${HOME}/.local/bin:${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`;
    const env = { ...Object.fromEntries(inherited), HOME, PATH, npm_config_registry };
    const shell = (cwd, line) => execa("sh", ["-c", line], { cwd, env, extendEnv: false, uid: 65534, gid: 65534 });

    await shell(clone, "npm install --global --prefix ~/.local .");
    expect((await shell(HOME, "gpuenv generate nixos --gpu rx580 --out out")).stdout).toContain("default.nix");
    expect((await shell(HOME, "man gpuenv")).stdout).toContain("--keep-versions");
    expect((await shell(clone, "git status --porcelain")).stdout).toBe("");
  });

  it("works from a git URL", async () => {
    const cwd = temporaryFolder();
    await execa("npm", ["install", `--prefix=${cwd}`, `git+file://${source}`], { cwd });
    await expectWorking(join(cwd, "node_modules/.bin/gpuenv"));
    await expectLibrary(cwd);
  });
});
