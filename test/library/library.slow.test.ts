import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it, onTestFinished } from "vitest";
import { storeWithDownloads } from "../runtime/other-hosts.ts";
import { startEngine } from "../support/engines.ts";
import { processesNaming } from "../support/faults.ts";
import { testEnvironment } from "../support/gpuenv.ts";
import { consumerFolder, examples, withLibrary } from "./consumer.ts";

const abortingAt = (message, call) => `
  const abort = new AbortController();
  onProgress = (event) => event.message.startsWith("${message}") && event.type === "start" && setTimeout(() => abort.abort("enough"), 150);
  return gpuenv.${call}({ gpu: "rx580", signal: abort.signal }).catch((reason) => reason);`;

it("leaves nothing after an abort of a build or of the checks", async () => {
  const env = { GPUENV_HOME: await storeWithDownloads() };
  for (const stage of ["installing Debian", "checking at"]) {
    expect(await withLibrary(abortingAt(stage, "up"), { env }), stage).toEqual({ result: "enough", left: [] });
    expect([processesNaming(env.GPUENV_HOME), readdirSync(join(env.GPUENV_HOME, "v1/work"))], stage).toEqual([[], []]);
  }
});

describe.each(["docker", "podman"])("with %s", (runtime) => {
  it("passes streams through, and close() leaves no container", async () => {
    const engine = await startEngine(runtime);
    onTestFinished(() => engine.stop());
    const body = `
      const environment = { gpu: "rx580", on: "cpu", runtime: "${runtime}" };
      const ran = await gpuenv.run({ ...environment, command: ["sh", "-c", "cat; exit 4"], input: "typed" });
      const started = await gpuenv.start({ ...environment, command: ["sh", "-c", "echo ready; exec sleep 600"] });
      await new Promise((resolve) => started.stdout.once("data", resolve));
      return ran;`;
    const { result, left } = await withLibrary(body, { env: engine.env });
    expect([result, left]).toEqual([{ status: 4, stdout: "typed", stderr: "" }, []]);
    expect(await engine.client.listContainers({ all: true })).toEqual([]);
  });
});

it.each([
  ["passes on its kernel", "*=", 0],
  ["fails on a wrong one", "+=", 1],
])("the page's vitest suite %s", async (_, operator, status) => {
  const cwd = consumerFolder();
  writeFileSync(join(cwd, "kernel.test.mjs"), examples["kernel.test.mjs"].replace("*=", operator));
  const options = { cwd, env: testEnvironment, all: true, reject: false };
  const { exitCode, all } = await execa(process.execPath, ["node_modules/vitest/vitest.mjs", "run"], options);
  expect(exitCode, all).toBe(status);
  expect(all).toMatch(status === 0 ? /1 passed/ : /expected \[ \+0, 2, 4, 6, 8 \]/);
});
