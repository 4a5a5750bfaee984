import { randomInt } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { GpuenvError, open } from "../../src/api/index.ts";
import { commandSummaries } from "../../src/cli/command-table.ts";
import { processesNaming } from "../support/faults.ts";
import { gpuenvJson, repository, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";
import { examples, runScript, withLibrary } from "./consumer.ts";

async function opened(env = {}, cwd = temporaryFolder()) {
  const gpuenv = await open({ cwd, env: { ...process.env, ...testEnvironment, ...env } });
  onTestFinished(() => gpuenv.close());
  return gpuenv;
}
const vega = "03:00.0 VGA compatible controller [0300]: Advanced Micro Devices, Inc. [AMD/ATI] Vega 10 [1002:687f]";
const onCpu = { gpu: "rx580", on: "cpu" };

describe("methods", () => {
  it("are there for every command", async () => {
    const commands = Object.keys(commandSummaries);
    expect(Object.keys(await opened())).toEqual(expect.arrayContaining(commands));
  });

  it.each(["plan", "list", "build"])("%s returns what --json prints", async (name) => {
    const result = await (await opened())[name]({ gpu: "rx580" });
    expect(JSON.parse(JSON.stringify(result))).toEqual((await gpuenvJson([name, "--gpu", "rx580"])).json);
  });

  it("throw the JSON error of a refusal", async () => {
    const error = await (await opened()).plan({ gpu: "rx580", stack: "rocm" }).catch((thrown) => thrown);
    const { json } = await gpuenvJson(["plan", "--gpu", "rx580", "--stack", "rocm"]);
    expect(error).toBeInstanceOf(GpuenvError);
    expect({ code: error.code, message: error.message, hint: error.hint }).toEqual(json.error);
  });

  it.each([
    ["plan", { gup: "rx580" }, /no option "gup"/],
    ["plan", { with: "darktable" }, /--with is "darktable", and takes a list/],
    ["up", { timeout: 0 }, /whole seconds/],
    ["run", { gpu: "rx580" }, /command is missing/],
    ["generate", { kind: "nixos", out: "out", image: "a" }, /nixos does not take --image/],
  ])("refuse %s with %j", async (name, options, message) => {
    const gpuenv = await opened();
    await expect(gpuenv[name](options)).rejects.toMatchObject({
      code: "usage",
      message: expect.stringMatching(message),
    });
  });

  it("give a failed check as a result", async () => {
    expect(await (await opened()).verify({ gpu: "rx580", require: "hardware" })).toMatchObject({ ok: false });
  });

  it("take paths from their own cwd", async () => {
    const cwd = temporaryFolder();
    const gpuenv = await opened({}, cwd);
    writeFileSync(join(cwd, "paste"), vega);
    await gpuenv.init({ gpu: "rx580" });
    expect((await gpuenv.detect({ from: "paste" })).gpus).toMatchObject([{ gfx: "gfx900" }]);
    expect(
      (await gpuenv.detect({ input: vega.replace("687f", "67df").replace("Vega 10", "Ellesmere") })).gpus,
    ).toMatchObject([{ gfx: "gfx803" }]);
    const command = ["sh", "-c", "cat > made; cat paste; echo no >&2; exit 3"];
    const result = await gpuenv.run({ on: "cpu", command, input: "typed" });
    expect(result).toEqual({ status: 3, stdout: vega, stderr: "no\n" });
    expect(readFileSync(join(cwd, "made"), "utf8")).toBe("typed");
  });

  it("do not wait for a reader of a started command's output", async () => {
    const started = await (await opened()).start({ ...onCpu, command: ["head", "-c", "3000000", "/dev/zero"] });
    expect(await started.wait()).toBe(0);
    expect(Buffer.concat(await started.stdout.toArray())).toHaveLength(3_000_000);
  });

  it("refuse after close, and after an abort", async () => {
    const gpuenv = await opened();
    await expect(gpuenv.list({ signal: AbortSignal.abort("enough") })).rejects.toBe("enough");
    await gpuenv[Symbol.asyncDispose]();
    await expect(gpuenv.list()).rejects.toMatchObject({ code: "closed" });
  });
});

describe("in a process of its own", () => {
  it("close() ends a command that ignores signals, with its relay", async () => {
    const seconds = `600.${randomInt(1e9)}`;
    const { result, left } = await withLibrary(`
      const command = ["sh", "-c", "trap '' TERM; sleep ${seconds} & echo ready; wait"];
      const started = await gpuenv.start({ gpu: "rx580", on: "cpu", command, port: ["${randomInt(20_000, 30_000)}:19999"] });
      await new Promise((resolve) => started.stdout.once("data", resolve));
      await gpuenv.close();
      return started.wait().catch(({ name }) => name);`);
    expect([result, left, processesNaming(seconds)]).toEqual(["AbortError", [], []]);
  });

  it("an abort ends a stalled download, while an instance with another store goes on", async () => {
    const [mirror, store] = [await startMirror(), temporaryFolder()];
    onTestFinished(() => mirror.close());
    mirror.inject(/\.deb$/, "stall");
    const { result, left } = await withLibrary(`
      const abort = new AbortController();
      const env = { ...process.env, GPUENV_MIRROR: "${mirror.url}", GPUENV_HOME: "${store}" };
      const other = await open({ env, onProgress: ({ type }) => type === "advance" && abort.abort("enough") });
      const building = other.build({ gpu: "rx580", signal: abort.signal }).catch((reason) => reason);
      return [(await gpuenv.run({ gpu: "rx580", on: "cpu", command: ["echo", "on"] })).stdout, await building];`);
    expect([result, left]).toEqual([["on\n", "enough"], []]);
    const files = ["work", "downloads"].flatMap((name) => readdirSync(join(store, "v1", name)));
    // The next download resumes from these.
    expect(files.filter((name) => !name.endsWith(".part"))).toEqual([]);
  });

  it("runs the page's first example", async () => {
    const { stdout, stderr, exitCode } = await runScript(examples["up.mjs"]);
    expect(stdout, stderr).toMatch(/Passed, cpu.*llvmpipe/s);
    expect(exitCode).toBe(0);
  });

  it("runs the page's server", async () => {
    const { stdout, stderr, exitCode } = await runScript(examples["serve.mjs"]);
    expect([stdout, stderr, exitCode]).toEqual(["an answer\n\n143", "", 0]);
  });
});

it("declares its types with no package but zod and Node.js's own", () => {
  const [files, packages] = [new Set([join(repository, "dist/types/src/api/index.d.ts")]), new Set()];
  for (const file of files) {
    for (const [, name] of readFileSync(file, "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)) {
      if (name.startsWith(".")) files.add(join(dirname(file), name.replace(/\.ts$/, ".d.ts")));
      else if (!name.startsWith("node:")) packages.add(name.split("/")[0]);
    }
  }
  expect([...packages]).toEqual(["zod"]);
});
