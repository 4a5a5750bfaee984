import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { modelFiles } from "../../src/api/model-files.ts";
import { bestStacks } from "../../src/verify/ranking.ts";
import { gpuenvJson, repository, temporaryFolder } from "../support/gpuenv.ts";

const folder = temporaryFolder();
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

it("gives no figures, and builds nothing, without the card", async () => {
  const { exitCode, json } = await gpuenvJson(["bench", "--gpu", "rx580"], { env: { GPUENV_HOME: "/dev/null/none" } });
  expect([exitCode, json]).toEqual([2, { error: expect.objectContaining({ code: "no-card" }) }]);
});

describe("the best stack", () => {
  const row = (stack, api, speed, tokensPerSecond = null) => ({
    stack,
    api,
    gflops: speed,
    bandwidthGBs: speed,
    matrixGflops: speed,
    tokensPerSecond,
  });

  it("is named for each API, and for the model by its own speed", () => {
    const rows = [row("a", "opencl", 10), row("b", "opencl", 20, 5), row("c", "vulkan", 15, 9)];
    expect(bestStacks(rows, ["opencl", "vulkan"]).map(({ job, stack }) => `${job} ${stack}`)).toEqual([
      "model c",
      "opencl b",
      "vulkan c",
    ]);
  });

  it("is the preferred one of those that differ by noise, and never one with no figures", () => {
    const rows = [
      row("failed", "opencl", null),
      row("a", "opencl", 99),
      row("b", "opencl", 100),
      row("c", "vulkan", null),
    ];
    expect(bestStacks(rows, ["opencl", "vulkan"])).toEqual([{ job: "opencl", stack: "a", tied: ["b"] }]);
  });
});

describe("--model", () => {
  it("takes every part of a split model, through links", () => {
    const blobs = [file("one", "GGUF1"), file("two", "GGUF2")];
    mkdirSync(join(folder, "hub"));
    for (const [index, blob] of blobs.entries())
      symlinkSync(blob, join(folder, `hub/a b-0000${index + 1}-of-00002.gguf`));
    const { mounts, path } = modelFiles("hub/a b-00002-of-00002.gguf", folder);
    expect(mounts).toMatchObject(blobs.map((source) => ({ source, readOnly: true })));
    expect(path).toBe("/mnt/model/a b-00001-of-00002.gguf");
  });

  it.each([
    ["absent.gguf", /absent.gguf does not exist/],
    [".", /is a folder/],
    [file("empty.gguf", ""), /is not a GGUF file/],
    [file("pointer.gguf", "version https://git-lfs.github.com/spec/v1\n"), /only Git's pointer/],
    [file("half-00001-of-00002.gguf", "GGUF"), /half-00002-of-00002.gguf does not exist/],
  ])("refuses %s", (path, problem) => expect(() => modelFiles(path, folder)).toThrow(problem));

  it.each([
    ["1 -0.11 2 -2.4", 0],
    ["2 -0.1 1 -2.5", 1],
    ["1 -10 2 -10", 1],
    ["", 1],
  ])("judges the predictions %j against the processor's", async (line, status) => {
    const files = [file("cpu.txt", "1 -0.1 2 -2.5\n"), file("card.txt", `${line}\n`)];
    const script = join(repository, "images/apps/bench/predictions.pl");
    expect((await execa("perl", [script, "compare", ...files], { reject: false })).exitCode).toBe(status);
  });
});
