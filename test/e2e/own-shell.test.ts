import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it, onTestFinished } from "vitest";
import { open } from "../../src/api/index.ts";
import { folderWith } from "../generate/generated-folder.ts";
import { command, testEnvironment } from "../support/gpuenv.ts";

async function opened(env = {}, cwd = folderWith({ "gpuenv.yaml": "gpu: rx580" })) {
  const warnings = [];
  const onProgress = ({ type, message }) => type === "warning" && warnings.push(message);
  const library = await open({ cwd, env: { ...process.env, TZ: undefined, ...testEnvironment, ...env }, onProgress });
  onTestFinished(() => library.close());
  const sh = (script, options) => library.run({ on: "cpu", command: ["sh", "-c", script], ...options });
  return { library, sh, warnings };
}

function userWith(config, files = {}) {
  const HOME = folderWith({ "config.yaml": config, ...files });
  return { HOME, GPUENV_CONFIG: join(HOME, "config.yaml") };
}

describe("config.yaml", () => {
  it("brings mounts, variables and dotfiles, below the project's and the flags", async () => {
    const config = `volume: ["~/models:/models:ro", "~/models:~/m", /unplugged]
env: { A: user, B: user, C: user, V: 1.10 }
dotfiles: [.gitconfig, ~/.config/tool/, .missing]`;
    const env = userWith(config, { "models/a": "1", ".gitconfig": "2", ".config/tool/rc": "3" });
    const project = folderWith({ "gpuenv.yaml": { gpu: "rx580", env: { B: "project", C: "project" } } });
    const { sh, warnings } = await opened(env, project);
    const script = "cat /models/a ~/.gitconfig ~/.config/tool/rc ~/m/a; echo $A $B $C $V; touch /models/a ~/.gitconfig";
    const { stdout, stderr } = await sh(script, { env: ["C=flag"] });
    expect(stdout).toBe("1231user project flag 1.10\n");
    expect(stderr.match(/Read-only file system/g)).toHaveLength(2);
    expect(warnings).toEqual([
      expect.stringContaining(".missing does not exist"),
      expect.stringContaining("/unplugged"),
    ]);
  });

  it.each([
    ["dotfiles: [../../etc]", "dotfiles.0: expected a path below your home"],
    ["volume: models", "with a source that begins with / or ~/"],
    ["env: [A=b]", "env: expected NAME: value"],
    ["env: { a-b: c }", "expected a variable's name"],
  ])("refuses %s", async (config, message) => {
    await expect((await opened(userWith(config))).sh("true")).rejects.toThrow(message);
  });

  it("is edited by config, one variable at a time", async () => {
    const env = userWith("env:\n  PAGER: less # mine\n", { "models/a": "" });
    const { library } = await opened(env, env.HOME);
    const set = (key, ...value) => library.config({ action: "set", key, value });
    await set("env.EDITOR", "vim");
    await set("env", "V=1.10", "W=a=b");
    await set("volume", "models:/models:ro");
    await set("dotfiles", join(env.HOME, ".bashrc"));
    await library.config({ action: "unset", key: "env.EDITOR" });
    await expect(set("volume", "missing")).rejects.toThrow("does not exist");
    await expect(set("env.1x", "y")).rejects.toMatchObject({ code: "bad-setting" });
    expect((await library.config({ action: "get" })).settings).toEqual({
      volume: [`${env.HOME}/models:/models:ro`],
      env: { PAGER: "less", V: "1.10", W: "a=b" },
      dotfiles: [".bashrc"],
    });
    expect(readFileSync(env.GPUENV_CONFIG, "utf8")).toContain("PAGER: less # mine");
  });
});

describe("the time zone", () => {
  const offset = async (env) => (await (await opened(env)).sh("date -d @0 +%z")).stdout.trim();
  // A zone file of version 1, with no transitions and one offset.
  const zone = Buffer.concat([
    Buffer.from("TZif"),
    Buffer.alloc(32),
    Buffer.from("000000010000000400004d580000", "hex"),
    Buffer.from("IST\0"),
  ]);
  const zoneAt = (path) => {
    const root = folderWith({ [path]: "" });
    writeFileSync(join(root, path), zone);
    mkdirSync(join(root, "sys/bus/pci/devices"), { recursive: true });
    return root;
  };

  it("is the one that /etc/localtime links to, by name", async () => {
    const root = zoneAt("zoneinfo/Test/Town");
    mkdirSync(join(root, "etc"));
    symlinkSync("../zoneinfo/Test/Town", join(root, "etc/localtime"));
    const { stdout } = await (await opened({ GPUENV_SYSROOT: root })).sh("date -d @0 +%z; echo $TZ");
    expect(stdout).toBe("+0530\nTest/Town\n");
  });

  it("is a copy in /etc/localtime, unless TZ says otherwise", async () => {
    const GPUENV_SYSROOT = zoneAt("etc/localtime");
    expect([await offset({ GPUENV_SYSROOT }), await offset({ GPUENV_SYSROOT, TZ: "JST-9" })]).toEqual([
      "+0530",
      "+0900",
    ]);
  });
});

it("names the environment in a prompt of the user's own, and runs nothing that a folder's name holds", async () => {
  const env = userWith("dotfiles: .bashrc", { ".bashrc": "PS1='mine> '" });
  const top = folderWith({ "my $(touch x)/gpuenv.yaml": "gpu: rx580" });
  const run = ["script", "-qec", `${process.execPath} ${command} shell --on cpu`, "/dev/null"];
  const { stdout } = await execa(run[0], run.slice(1), {
    cwd: join(top, "my $(touch x)"),
    env: { ...testEnvironment, ...env },
    input: "cowsay\nexit 0\n",
  });
  expect(stdout).toContain("(gpuenv my_touch_x_ gfx803-rusticl cpu) mine> ");
  expect(stdout).toMatch(/bash: cowsay: command not found\s+hint: .* run gpuenv add cowsay/);
});

describe("the pointer to gpuenv add", () => {
  it.each([
    [["apt-get", "install", "-y", "git", "vim"], 100, "gpuenv add git vim"],
    [["sudo", "-E", "apt", "remove", "git"], 127, "gpuenv remove git"],
    [["pip", "install", "numpy>=2"], 127, "gpuenv add 'pip:numpy>=2'"],
    [["llama-cli"], 127, "gpuenv add llama.cpp"],
    [["make"], 127, "gpuenv add dev"],
    [["blender"], 127, "gpuenv add blender"],
  ])("follows %j", async (words, status, advice) => {
    const result = await (await opened()).library.run({ on: "cpu", command: words });
    expect([result.status, result.stderr.trim().split("\n").at(-1)]).toEqual([
      status,
      `hint:  on the host, run ${advice}`,
    ]);
  });

  it("follows Bash's own message in a script that another starts", async () => {
    const { sh } = await opened();
    const { status, stderr } = await sh("printf 'set -eu\\nmake all\\necho on' >/tmp/inner; bash /tmp/inner");
    expect([status, stderr]).toEqual([
      127,
      "/tmp/inner: line 2: make: command not found\nhint:  on the host, run gpuenv add dev\n",
    ]);
  });

  it("leaves apt's questions, and a missing path, alone", async () => {
    const { library, sh } = await opened();
    expect(await sh("apt-get --simulate remove clinfo | grep -c ^Remv")).toMatchObject({ stdout: "1\n", stderr: "" });
    expect((await library.run({ on: "cpu", command: ["./missing"] })).stderr).not.toContain("hint");
  });
});
