import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { gpuenv, gpuenvJson, repository } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const rx580 = ["--gpu", "rx580"];
const at = (level, { checks }) => checks.filter((check) => check.level === level);
const verdicts = (checks) => checks.map(({ name, status }) => `${name} ${status}`);

let up;
beforeAll(async () => {
  up = await gpuenvJson(["up", ...rx580, "--require", "emulated"]);
});

describe("the emulated level", () => {
  it("runs every check that the CPU driver runs, on the card's driver, and claims no hardware", () => {
    expect([up.exitCode, up.json.evidence], up.stderr).toEqual([0, ["emulated", "simulated", "cpu"]]);
    expect(verdicts(at("emulated", up.json))).toEqual(verdicts(at("simulated", up.json)));
    expect(at("emulated", up.json).find(({ name }) => name === "matrix")).toMatchObject({
      device: expect.stringContaining("RX 580"),
      detail: at("cpu", up.json).find(({ name }) => name === "matrix").detail,
    });
    expect(up.json.summary).toMatch(/Passed, emulated: .*\n.*nothing was verified on hardware/s);
  });

  it("is mounted for run --on emulated, and is in no image", async () => {
    const list = (level) => gpuenv(["run", ...rx580, "--on", level, "--", "ls", "/opt/gpuenv-emulator"]);
    expect((await list("emulated")).stdout).toContain("drm-emulator.so");
    expect((await list("simulated")).exitCode).toBe(2);
  });

  it("can be asked for alone where the card is there, which it does not touch", async () => {
    const env = { GPUENV_SYSROOT: fakeHost({ cards: [cards.rx580] }) };
    const { json, exitCode } = await gpuenvJson(["verify", "--on", "emulated"], { env });
    expect([exitCode, json.evidence, json.checks]).toEqual([0, ["emulated"], at("emulated", json)]);
    expect(json.summary).toContain("nothing was verified on hardware");
  });

  it("is a skip with the reason on GCN 1, which only --require turns into a failure", async () => {
    const { json, exitCode } = await gpuenvJson(["verify", "--gpu", "gfx601", "--require", "emulated"]);
    expect(at("emulated", json)).toMatchObject([{ status: "skip", detail: expect.stringContaining("GCN 1") }]);
    expect([exitCode, json.evidence, json.summary]).toEqual([
      1,
      ["simulated", "cpu"],
      expect.stringContaining("GCN 1"),
    ]);
    const run = await gpuenv(["run", "--gpu", "gfx601", "--on", "emulated", "--", "true"]);
    expect([run.exitCode, run.stderr]).toEqual([2, expect.stringContaining("GCN 1")]);
  });

  it("is a skip where there is no mirror to build it from", async () => {
    const mirror = await startMirror(() => undefined);
    onTestFinished(() => mirror.close());
    const emulator = parse(readFileSync(join(repository, "profiles/emulators/emulator.yaml"), "utf8"));
    emulator.compile.tools.push("make");
    const env = { ...mirror.env, GPUENV_PROFILES: userProfiles({ "emulators/emulator.yaml": emulator }) };
    const { json, exitCode } = await gpuenvJson(["up", ...rx580], { env });
    expect(at("emulated", json)).toMatchObject([
      { status: "skip", detail: expect.stringContaining("could not be built") },
    ]);
    expect([exitCode, json.evidence]).toEqual([0, ["simulated", "cpu"]]);
  });
});
