import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { started } from "../runtime/run-behaviour.ts";
import { gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";
import { folderWith } from "./generated-folder.ts";

const name = `my "100%h" $HOME\\ é`;
const tasks = {
  serve: `trap 'echo stopping' TERM; printenv NOTE; sleep 60 & wait || true`,
  "web:dev": "true",
};
const cwd = join(folderWith({ [`${name}/gpuenv.yaml`]: { gpu: "rx580", tasks } }), name);
const out = temporaryFolder();
const generate = (...flags) => gpuenvJson(["generate", "systemd", "--out", out, ...flags], { cwd });
const analyze = (unit, env = {}) =>
  execa("systemd-analyze", ["--user", "verify", join(out, unit)], {
    all: true,
    env: { XDG_RUNTIME_DIR: temporaryFolder(), ...env },
  });

it("writes a unit that systemd accepts, whose command line runs the task and stops it with SIGTERM", async () => {
  const note = `a; %n $USER \${X} "b"\\\tc`;
  const { json, stderr } = await generate("--task", "serve", "--on", "cpu", "--env", `NOTE=${note}`);
  const unit = json.files?.[0].path;
  expect(unit, stderr).toBe("gpuenv-my_100_h_HOME_-serve.service");
  expect((await analyze(unit)).all).toBe("");

  // systemd's own reading of the unit, which it prints in a shell's quotes. It turns $$ into $ only when it starts it.
  const { all: dump } = await analyze(unit, { SYSTEMD_LOG_LEVEL: "debug" });
  const own = dump.slice(dump.indexOf(`-> Unit ${unit}`));
  const line = /Command Line: (.*)/.exec(own)[1].replaceAll("\\$\\$", "\\$").replace("\\t", "\t");
  const env = Object.fromEntries([...own.matchAll(/\tEnvironment: (\w+)=(.*)/g)].map(([, key, value]) => [key, value]));
  expect(env.GPUENV_PROJECT).toBe(cwd);
  expect(own).toContain("KillMode: mixed");
  expect(own).toContain("Restart: on-failure");
  const running = execa("/bin/sh", ["-c", `exec ${line}`], {
    cwd: "/",
    extendEnv: false,
    env,
    reject: false,
    stdin: "ignore",
  });
  await started(running);
  running.kill("SIGTERM");
  expect(await running).toMatchObject({ exitCode: 0, stdout: `${note}\nstopping` });
});

it("keeps the units of other tasks in the folder", async () => {
  await generate("--task", "serve");
  await generate("--task", "web:dev");
  const units = readdirSync(out).filter((file) => file.endsWith(".service"));
  expect(units).toHaveLength(2);
  expect(readFileSync(join(out, units[1]), "utf8")).toContain(" task web:dev\n");
  expect((await generate("--task", "serve", "--check")).exitCode).toBe(0);
});

it.each([
  [[], "a service runs one task, and the project has 2"],
  [["--task", "serf"], 'has no task named "serf"'],
  [["--task", "serve", "--volume", "missing"], "does not exist"],
])("refuses %j", async (flags, message) => {
  expect((await generate(...flags)).json.error.message).toContain(message);
});
