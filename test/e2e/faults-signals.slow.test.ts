import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { processesNaming, smallProject } from "../support/faults.ts";
import { gpuenv, temporaryFolder } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";

let project;
let mirror;
beforeAll(async () => {
  [project, mirror] = [await smallProject(), await startMirror()];
});
afterAll(() => mirror?.close());

const said = (run, text) =>
  new Promise((resolve) => run.stderr.on("data", (chunk) => `${chunk}`.includes(text) && resolve(text)));

const moments = {
  "a download": () =>
    new Promise((resolve) => {
      const halfway = () => {
        setTimeout(300).then(resolve);
        return "stall";
      };
      mirror.inject(/\/perl-base_/, halfway, { times: 1 });
    }),
  decompressing: (_, store) =>
    expect.poll(() => processesNaming(store).join(), { interval: 1, timeout: 60_000 }).toContain("--fsys-tarfile"),
  "the base's installation": (run) => said(run, "installing Debian").then(() => setTimeout(500)),
  "the stack's installation": (run) => said(run, "installing small"),
  "unpacking and checking": (run) => said(run, "checking at"),
};

// One store goes through every interruption in turn, so each run also starts from what the last one left.
describe.each(["SIGKILL", "SIGINT"])("%s", (signal) => {
  it("at each stage of up leaves a store from which the next run gets the same image", async () => {
    const env = { ...mirror.env, GPUENV_HOME: temporaryFolder() };
    for (const [stage, moment] of Object.entries(moments)) {
      const run = gpuenv(["up"], { ...project.options(env), detached: true });
      await Promise.race([moment(run, env.GPUENV_HOME), run]);
      // Ctrl-C reaches the whole process group; the kernel's SIGKILL comes to gpuenv alone.
      process.kill(signal === "SIGINT" ? -run.pid : run.pid, signal);
      const result = await run;
      expect(result.signal ?? result.exitCode, `${stage}: ${result.stderr}`).toBe(signal === "SIGINT" ? 130 : signal);
      await expect.poll(() => processesNaming(env.GPUENV_HOME), { timeout: 20_000, message: stage }).toEqual([]);
    }
    await project.expectRecovery(env);
  });

  it.each(["createWriteStream", "renameSync"])("at %s of gpuenv.lock leaves the old lock whole", async (call) => {
    const lockPath = join(project.cwd, "gpuenv.lock");
    const before = readFileSync(lockPath, "utf8");
    const trap = join(temporaryFolder(), "trap.cjs");
    writeFileSync(
      trap,
      `const fs = require("node:fs"), real = fs.${call};
      fs.${call} = (path, ...rest) => {
        if (!String(path).includes(".gpuenv.lock.")) return real(path, ...rest);
        fs.appendFileSync(path, "half");
        ${signal === "SIGKILL" ? 'process.kill(process.pid, "SIGKILL")' : 'process.emit("SIGINT", "SIGINT")'};
      };
      require("node:module").syncBuiltinESMExports();`,
    );
    const update = ["lock", "--update", "--keep-versions"];
    const result = await gpuenv(update, project.options({ NODE_OPTIONS: `--require ${trap}` }));
    expect(result.signal ?? result.exitCode).toBe(signal === "SIGINT" ? 130 : signal);
    expect(readFileSync(lockPath, "utf8")).toBe(before);

    expect((await gpuenv(update, project.options())).exitCode).toBe(0);
    expect(readdirSync(project.cwd).sort()).toEqual(["gpuenv.lock", "gpuenv.yaml"]);
  });
});
