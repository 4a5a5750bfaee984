import { join } from "node:path";
import { expect, it } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv } from "../support/gpuenv.ts";

itChecks("pytorch", {
  checks: {
    pytorch: {
      passes: /ResNet-18 and 6 training steps match the CPU/,
      zeros: /ResNet-18's scores: off by 1.0e\+00/,
      fallback: /no Vulkan device|and not .*RX 580/,
    },
  },
});

const python = (flags, ...args) =>
  gpuenv(["run", "--gpu", "rx580", "--with", "pytorch", "--on", "emulated", ...flags, "--", "python3", "-B", ...args], {
    cwd: join(import.meta.dirname, "python"),
  });

/** A script's JSON. The back end's warning that it used the processor is an error. */
async function printed(script, ...flags) {
  const { exitCode, stdout, stderr } = await python(flags, "-W", "error:torchvulkan", script);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));

it("fails when the back end hands an operation to the processor", async () => {
  const script = `import runpy, sys, torch
linear = torch.nn.functional.linear
torch.nn.functional.linear = lambda *tensors: linear(*(tensor.bfloat16() for tensor in tensors)).float()
sys.path.append("/usr/local/lib/gpuenv/pytorch")
runpy.run_module("check")`;
  expect(await python([], "-c", script, "compare")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^PyTorch stopped: .*Falling back to CPU/),
  });
});

it("trains on the card with a script that was written for CUDA, unless that is switched off", async () => {
  const card = await printed("written-for-cuda.py", "--env", "HOME=/nowhere");
  const cpu = await printed("written-for-cuda.py", "--env", "GPUENV_TORCH_CUDA=0");
  expect(cpu.device).toBe("cpu");
  expect(card).toEqual({
    device: "vulkan",
    name: expect.stringMatching(/RX 580/),
    losses: closeTo(cpu.losses, 4),
    tensors: Array(14).fill(["vulkan:0", 1, 1]),
  });
  expect(card.losses.at(-1)).toBeLessThan(0.7 * card.losses[0]);
});

const hub = Object.keys(process.env).filter((name) => name.startsWith("HF_"));
const libraries = [
  ...["timm", "diffusers", "transformers"].flatMap((name) => ["--pip", name]),
  ...hub.flatMap((name) => ["--env", `${name}=${process.env[name]}`]),
];

it.each([
  ["timm's trained ResNet-18 gives the CPU's scores", "classify.py", 1],
  ["diffusers draws the CPU's picture", "diffuse.py", 0.1],
])("%s", async (_, script, leastSpread) => {
  const { device, card, cpu } = await printed(script, ...libraries);
  expect([device, card]).toEqual(["vulkan", closeTo(cpu, 3)]);
  expect(Math.max(...cpu) - Math.min(...cpu)).toBeGreaterThan(leastSpread);
});
