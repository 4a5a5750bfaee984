import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";
import { standInStacks, standInsOnly } from "../support/stand-in-stacks.ts";
import { fakeHost } from "../support/sysroot.ts";

const hostWith = (stacks, more) => ({
  env: {
    GPUENV_SYSROOT: fakeHost({ cards: [{ slot: "0be0:01:00.0", device: "0001" }] }),
    GPUENV_PROFILES: standInStacks(stacks, more),
  },
});
const bench = ["bench", ...standInsOnly];

it("names the fastest stack of those whose results are right", async () => {
  const host = hostWith({ first: "fails", second: "measures", third: "outruns" });
  const { exitCode, json } = await gpuenvJson(bench, host);
  expect(exitCode).toBe(0);
  expect(json.stacks).toMatchObject([
    { stack: "first", ok: false, gflops: null, problem: expect.stringContaining("all zeros") },
    { stack: "second", ok: true, gflops: 4000, bandwidthGBs: 200, matrixGflops: 1000, tokensPerSecond: null },
    { stack: "third", ok: true, matrixGflops: 3000 },
  ]);
  expect((await gpuenv(bench, host)).stdout).toMatch(/first +FAILED +-.*Best for OpenCL programs: --stack third$/s);
  expect((await gpuenvJson([...bench, "--stack", "second"], host)).json.stacks).toHaveLength(1);
});

it("runs nothing more on a card that has hung", async () => {
  const { exitCode, json } = await gpuenvJson(bench, hostWith({ first: "hangs", second: "measures" }));
  expect([exitCode, json.best]).toEqual([1, []]);
  expect(json.stacks[1]).toMatchObject({ gflops: null, problem: expect.stringMatching(/^not tried/) });
});

describe("with a model", () => {
  const model = join(temporaryFolder(), "my $model.gguf");
  writeFileSync(model, "GGUF 42");
  const speeds = `echo "{\\"promptTokensPerSecond\\":100,\\"tokensPerSecond\\":$(cut -c 6- "$GPUENV_MODEL")}"`;
  const runner = (run) => ({
    "apps/llama.cpp.yaml": { version: 1, name: "llama.cpp", summary: "a stand-in", measuresModel: { run } },
  });
  const stacks = { second: "measures", third: "outruns" };

  it("gives tokens a second only where the model's results are right", async () => {
    const run = `${speeds}; [ "$GPUENV_STACK" = second ] || { echo they differ; exit 1; }`;
    const { json } = await gpuenvJson([...bench, "--model", model], hostWith(stacks, runner(run)));
    expect(json.stacks).toMatchObject([
      { promptTokensPerSecond: 100, tokensPerSecond: 42 },
      { tokensPerSecond: null, matrixGflops: 3000, problem: "they differ" },
    ]);
    expect(json.best).toMatchObject([
      { job: "model", stack: "second" },
      { job: "opencl", stack: "third" },
    ]);
  });

  it("fails where no stack runs it", async () => {
    const { exitCode, stdout } = await gpuenv([...bench, "--model", model], hostWith(stacks, runner("exit 1")));
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining("No stack gave right results with this model")]);
  });

  it("refuses stacks that llama.cpp does not suit", async () => {
    const { json } = await gpuenvJson([...bench, "--model", model], hostWith(stacks));
    expect(json.error.message).toMatch(/--model takes llama.cpp/);
  });
});
