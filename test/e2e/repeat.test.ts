import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { execa } from "execa";
import { expect, it } from "vitest";
import { command, gpuenv, sharedStore, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

/** A project whose runs tell whether the whole program was loaded for them. */
function project() {
  const [cwd, own] = [temporaryFolder(), temporaryFolder()];
  const put = (path, text) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  };
  put(join(cwd, "gpuenv.yaml"), "gpu: rx580\nenv: { WHO: first }\n");
  const probe =
    'process.on("exit", () => console.error([...process.mainModule.exports.keys()].includes("main") ? "whole" : "quick"))';
  put(join(own, "probe.cjs"), probe);
  mkdirSync(join(own, "host/sys/bus/pci/devices"), { recursive: true });
  const env = {
    NODE_OPTIONS: `--require ${join(own, "probe.cjs")}`,
    GPUENV_CONFIG: join(own, "config.yaml"),
    GPUENV_PROFILES: join(own, "profiles"),
    GPUENV_SYSROOT: join(own, "host"),
  };
  const run = async (script, more = {}, flags = []) => {
    const result = await gpuenv(["run", ...flags, "--", "sh", "-c", script], { cwd, env: { ...env, ...more } });
    const lines = result.stderr.split("\n");
    return { stdout: result.stdout, status: result.exitCode, way: lines.pop(), said: lines.join("\n") };
  };
  /** Other tests add to the store, which can make a run start over. */
  const settle = async (more) => {
    for (let tries = 0; tries < 8; tries++) {
      await setTimeout(30);
      if ((await run("true", more)).way === "quick") return;
    }
    throw new Error("no run was repeated");
  };
  return { cwd, own, put, run, settle };
}

it("repeats a run with another command, which finds all as a whole run leaves it", async () => {
  const { run, settle } = project();
  const script =
    'env | sort; id; pwd; ls -R /run/gpuenv-host; md5sum <"$SSL_CERT_FILE"; cut -d" " -f2 /proc/mounts; exit 7';
  await settle();
  const [quick, whole] = [await run(script), await run(script, {}, ["--runtime", "auto"])];
  expect([quick.way, whole.way]).toEqual(["quick", "whole"]);
  expect(quick).toEqual({ ...whole, way: "quick" });
  expect(quick).toMatchObject({ status: 7, said: expect.stringContaining("this host has no Radeon RX 580") });
});

it("starts over when the project, the settings, a profile, the host or a variable changes", async () => {
  const { cwd, own, put, run, settle } = project();
  const suite = readFileSync("profiles/suites/trixie.yaml", "utf8");
  const changes = [
    [() => put(join(cwd, "gpuenv.yaml"), "gpu: rx580\nenv: { WHO: other }\n"), "echo $WHO", "other"],
    [() => put(join(own, "config.yaml"), "env: { EDITOR: vim }\n"), "echo $EDITOR", "vim"],
    [() => put(join(own, "profiles/suites/trixie.yaml"), `${suite}env: { MINE: "1" }\n`), "echo $MINE", "1"],
    [
      () => cpSync(fakeHost({ cards: [cards.rx580] }), join(own, "host"), { recursive: true, verbatimSymlinks: true }),
      "ls /dev/dri",
      "renderD128",
    ],
  ];
  for (const [change, script, expected] of changes) {
    await settle();
    change();
    expect(await run(script), script).toMatchObject({ way: "whole", stdout: expected });
  }
  await settle();
  expect(await run("echo $TERM", { TERM: "vt52" })).toMatchObject({ way: "whole", stdout: "vt52" });
});

it("keeps no password, counts as a use, and does without a record that is damaged", async () => {
  const { cwd, run, settle } = project();
  const proxy = { no_proxy: "hunter2.example" };
  await settle(proxy);
  await run("true", proxy, ["--env", "TOKEN=hunter2"]);
  const folder = join(sharedStore, "v1/repeats");
  const files = readdirSync(folder).map((name) => join(folder, name));
  const records = files.filter((file) => statSync(file).isFile() && readFileSync(file, "utf8").includes(cwd));
  expect(records).toHaveLength(1);
  expect(readFileSync(records[0], "utf8")).not.toContain("hunter2");

  const use = join(sharedStore, "v1", /uses\/\w+/.exec(readFileSync(records[0], "utf8"))[0]);
  const before = statSync(use).mtimeMs;
  expect(await run("echo $no_proxy", proxy)).toMatchObject({ way: "quick", stdout: "hunter2.example" });
  expect(statSync(use).mtimeMs).toBeGreaterThan(before);

  writeFileSync(records[0], readFileSync(records[0], "utf8").replace("first", "worst"));
  expect(await run("echo $WHO", proxy)).toMatchObject({ way: "whole", stdout: "first" });
});

it("lets either way wait for a slow reader of both outputs", async () => {
  const { cwd } = project();
  const script = "head -c 1000000 /dev/zero; head -c 1000000 /dev/zero >&2";
  const line = `"$0" "$1" run --on cpu -- sh -c '${script}' 2>&1 | { sleep 0.5; head -c 1000000 >/dev/null; sleep 0.3; wc -c; }`;
  for (let round = 0; round < 3; round++) {
    const { stdout } = await execa("sh", ["-c", line, process.execPath, command], { cwd, env: testEnvironment });
    expect(stdout).toBe("1000000");
  }
});
