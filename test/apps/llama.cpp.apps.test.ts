import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { folderWith } from "../generate/generated-folder.ts";
import { itChecks } from "../support/app-checks.ts";
import { freePort } from "../support/free-port.ts";
import { gpuenv, gpuenvJson, repository } from "../support/gpuenv.ts";
import { chatModel } from "./real-models.ts";

const inference = ["sh", "/usr/local/lib/gpuenv/llama.cpp/inference.sh", "compare"];

describe.each([
  ["vulkan", "Vulkan"],
  ["rocm-polaris", "HIP"],
])("on %s", (stack, api) => {
  const fallback = new RegExp(`lists no ${api} device`);
  itChecks("llama.cpp", {
    stack,
    offline: true,
    checks: {
      "llama.cpp": { passes: /(\d+) of \1 matrix products match/, zeros: /computes nothing/, fallback },
      "llama.cpp-inference": {
        passes: new RegExp(`through ${api}, and predicts what the CPU does`),
        zeros: /predictions differ from the CPU's/,
        fallback,
      },
    },
  });

  const run = ["run", "--gpu", "rx580", "--stack", stack, "--with", "llama.cpp", "--on", "emulated"];

  it("the check fails where the server computes on the processor beside a listed card", async () => {
    const { exitCode, stdout } = await gpuenv([...run, "--env", "LLAMA_ARG_DEVICE=none", "--", ...inference]);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/kept the model's layers on the processor$/)]);
  });

  it("llama-server answers with a real chat model on the emulated card", async () => {
    const [model, port] = [await chatModel(), await freePort()];
    const server = gpuenv([
      ...[...run, "--volume", `${model}:/model.gguf:ro`, "--"],
      ...`llama-server -m /model.gguf --port ${port} --ctx-size 256 --no-warmup --log-verbosity 4`.split(" "),
    ]);
    onTestFinished(() => server.kill() && server);
    const url = `http://127.0.0.1:${port}`;
    await vi.waitFor(async () => expect((await fetch(`${url}/health`)).ok).toBe(true), { timeout: 6e5, interval: 500 });

    // Streamed, since fetch waits only five minutes for an answer to begin.
    const messages = [
      { role: "system", content: "Be brief." },
      { role: "user", content: "What is the capital of France?" },
    ];
    const body = JSON.stringify({ messages, temperature: 0, max_tokens: 8, stream: true });
    const events = await (await fetch(`${url}/v1/chat/completions`, { method: "POST", body })).text();
    const pieces = [...events.matchAll(/^data: (\{.*)/gm)].map(
      ([, json]) => JSON.parse(json).choices[0]?.delta.content,
    );
    expect(pieces.join("")).toContain("Paris");
    server.kill();
    expect((await server).stderr).toContain("offloaded 31/31 layers to GPU");
  });
});

it("passes on HIP on an emulated Vega", async () => {
  const { json } = await gpuenvJson(["up", "--gpu", "vega56", "--stack", "rocm", "--with", "llama.cpp"]);
  expect(json.checks.filter(({ app, level }) => app && level === "emulated")).toMatchObject([
    { name: "llama.cpp", status: "pass" },
    { name: "llama.cpp-inference", status: "pass", detail: expect.stringContaining("through HIP") },
  ]);
});

it("predicts wrongly on gfx803 with Debian's own rocBLAS, and the check says so", async () => {
  const profile = parse(readFileSync(join(repository, "profiles/libraries/rocm.yaml"), "utf8"));
  for (const library of profile.libraries) library.mends = [];
  const flags = ["--gpu", "rx580", "--stack", "rocm-polaris", "--with", "llama.cpp", "--on", "emulated"];
  const env = { GPUENV_PROFILES: folderWith({ "libraries/rocm.yaml": profile }) };
  const { exitCode, stdout } = await gpuenv(["run", ...flags, "--", ...inference], { env });
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/^in F32, the device's predictions differ/)]);
});
