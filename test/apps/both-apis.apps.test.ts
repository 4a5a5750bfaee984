import { expect, it } from "vitest";
import { gpuenvJson } from "../support/gpuenv.ts";

it.each(["mesa", "mesa-25"])("llama.cpp and darktable pass in one image of %s, each on its own API", async (stack) => {
  const { json } = await gpuenvJson(["up", "--gpu", "rx580", "--stack", stack, "--with", "llama.cpp,darktable"]);
  expect(json.checks.filter(({ status }) => status === "fail")).toEqual([]);
  for (const [name, card] of [
    ["darktable", /radeonsi/],
    ["llama.cpp", /RADV/],
  ]) {
    expect(json.checks.filter((check) => check.name === name)).toMatchObject([
      { level: "hardware", status: "skip" },
      { level: "emulated", status: "pass", device: expect.stringMatching(card) },
      { level: "simulated", status: "pass" },
      { level: "cpu", status: "pass" },
    ]);
  }
});
