import { readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { gpuenv, gpuenvJson, temporaryFolder } from "./gpuenv.ts";
import { standInStacks } from "./stand-in-stacks.ts";

/** A locked project on the smallest stack there is: Debian's base and a stand-in for the smoke program. */
export async function smallProject() {
  const cwd = temporaryFolder();
  const profiles = { GPUENV_PROFILES: standInStacks({ small: "passes" }) };
  writeFileSync(join(cwd, "gpuenv.yaml"), "gpu: gfx999\nstack: small\n");
  await gpuenv(["lock", "--allow-expired-index"], { cwd, env: profiles, reject: true });
  const { id } = (await gpuenvJson(["build"], { cwd, env: profiles })).json.image;
  const options = (env) => ({ cwd, env: { ...profiles, ...env } });
  return {
    cwd,
    id,
    options,
    /** The next run gives the same image, and leaves no temporary folder and no process. */
    async expectRecovery(env) {
      const { json, stderr } = await gpuenvJson(["up"], options(env));
      expect(json, stderr).toMatchObject({ ok: true, image: { id } });
      expect(readdirSync(join(env.GPUENV_HOME, "v1/work"))).toEqual([]);
      await expect.poll(() => processesNaming(env.GPUENV_HOME), { timeout: 20_000 }).toEqual([]);
    },
  };
}

export function processesNaming(text) {
  const commandOf = (pid) => {
    try {
      return `${readFileSync(`/proc/${pid}/cmdline`, "utf8")} in ${readlinkSync(`/proc/${pid}/cwd`)}`;
    } catch {
      return "";
    }
  };
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map(commandOf)
    .filter((command) => command.includes(text));
}

export function expectClearFailure({ exitCode, stderr }, expected) {
  expect(stderr).toMatch(expected);
  expect(stderr).toMatch(/\nhint: {2}\S/);
  expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
  expect(exitCode).toBe(1);
}
