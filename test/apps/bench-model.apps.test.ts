import { expect, it } from "vitest";
import { gpuenv } from "../support/gpuenv.ts";

const scripts = "/usr/local/lib/gpuenv";

/** bench itself takes only a real card, so this runs its script with the model of llama.cpp's check. */
async function measure(level, make = `perl ${scripts}/llama.cpp/make-model.pl`) {
  const env = [`GPUENV_LEVEL=${level}`, "GPUENV_MODEL=/tmp/a model.gguf"].flatMap((pair) => ["--env", pair]);
  const script = `${make} >"$GPUENV_MODEL"; sh ${scripts}/bench/measure-model.sh`;
  const run = await gpuenv([
    "run",
    "--gpu",
    "rx580",
    "--with",
    "llama.cpp",
    "--on",
    level,
    ...env,
    "--",
    "sh",
    "-ec",
    script,
  ]);
  return [run.exitCode, run.stdout.split("\n").at(-1)];
}

it("gives a model's speeds where its predictions are right", async () => {
  const [status, said] = await measure("emulated");
  expect(status, said).toBe(0);
  expect(JSON.parse(said)).toEqual({ promptTokensPerSecond: expect.any(Number), tokensPerSecond: expect.any(Number) });
});

it("gives none for a device that returns zeros", async () => {
  expect(await measure("simulated")).toEqual([1, expect.stringMatching(/agree with the processor's only to/)]);
});

it("does not blame the card for a damaged model", async () => {
  expect(await measure("simulated", "echo GGUF")).toEqual([1, expect.stringMatching(/on the processor either/)]);
});
