import { once } from "node:events";
import { createServer } from "node:net";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv } from "../support/gpuenv.ts";
import { chatModel } from "./real-models.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

describe.each([
  ["vulkan", "Vulkan"],
  ["rocm-polaris", "HIP"],
])("on %s", (stack, api) => {
  const fallback = new RegExp(`lists no ${api} device`);
  itChecks("llama.cpp", {
    stack,
    checks: {
      "llama.cpp": { passes: /(\d+) of \1 matrix products match/, zeros: /computes nothing/, fallback },
      "llama.cpp-inference": {
        passes: new RegExp(`through ${api}; 5 predictions match the CPU's`),
        zeros: /predictions differ from the CPU's/,
        fallback,
      },
    },
  });

  const run = ["run", "--gpu", "rx580", "--stack", stack, "--with", "llama.cpp", "--on", "emulated"];

  it("the check fails where the server computes on the processor beside a listed card", async () => {
    const check = ["sh", "/usr/local/lib/gpuenv/llama.cpp/inference.sh", "compare"];
    const { exitCode, stdout } = await gpuenv([...run, "--env", "LLAMA_ARG_DEVICE=none", "--", ...check]);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/kept the model's layers on the processor$/)]);
  });

  it("llama-server answers with a real chat model on the emulated card", async () => {
    const [model, port] = [await chatModel(), await freePort()];
    const server = gpuenv([
      ...[...run, "--volume", `${model}:/model.gguf:ro`, "--port", `${port}:8080`, "--"],
      ..."llama-server -m /model.gguf -ngl 99 --ctx-size 256 --no-warmup --log-verbosity 4".split(" "),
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
