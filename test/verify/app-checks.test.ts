import { describe, expect, it, vi } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { hungOrWasReset } from "../../src/verify/grade.ts";
import { appVerdicts } from "../../src/verify/summary.ts";
import { runChecks } from "../../src/verify/verify.ts";

// No test can have a card, so a scripted runtime plays the hardware level here.

vi.mock("../../src/runtime/capture.ts", () => ({ runCaptured: (runtime, ...rest) => runtime.runCaptured(...rest) }));

const catalog = await loadCatalog();
const reporter = { start: () => ({ end() {} }) };
const renderNode = { path: "/dev/dri/renderD128" };
const card = { name: "Radeon RX 580", slot: "0000:01:00.0", renderNode };
const ended = { status: 0, stdout: "fine", stderr: "", timedOut: false };

async function verified({ onCard = {}, smokeOnCard = "pass", options = {}, alter = (app) => app } = {}) {
  const request = { gpu: "rx580", apps: ["hashcat", "pyopencl"], needs: [], packages: [], force: false };
  const plan = { ...makePlan(request, { ...catalog, apps: catalog.apps.map(alter) }, noHost), card };
  const runs = [];
  const runCaptured = async (run, timeoutMs) => {
    if (run.command[0] !== "gpuenv-smoke") {
      runs.push({ ...run, timeoutMs, level: run.env.GPUENV_LEVEL });
      return { ...ended, ...(run.env.GPUENV_LEVEL === "hardware" && runs.length === 1 && onCard) };
    }
    const level = run.command[3];
    const status = level === "hardware" ? smokeOnCard : "pass";
    const lines = [
      { type: "device", level, name: `the ${level} device`, driver: "", features: [] },
      { type: "check", level, name: "vector", status, detail: "" },
    ];
    return { ...ended, stdout: lines.map((line) => JSON.stringify(line)).join("\n") };
  };
  const report = await runChecks({ plan, host: noHost, image: {}, runtime: { runCaptured } }, reporter, options);
  const at = (level) => report.checks.filter((check) => check.app && check.level === level);
  return { report, runs, at, verdicts: appVerdicts(report, plan) };
}

describe("apps' checks", () => {
  it("give the card to the hardware level alone, and a stand-in's variables to the others alone", async () => {
    const mounts = [{ source: "/a", target: "/b", readOnly: true }];
    const { report, runs } = await verified({ options: { mounts } });
    const first = (level) => runs.find((run) => run.level === level);
    expect(report.ok).toBe(true);
    expect(first("hardware")).toMatchObject({ devices: [renderNode], mounts, network: false, timeoutMs: 900_000 });
    expect(first("hardware").env).toEqual({
      GPUENV_LEVEL: "hardware",
      GPUENV_DEVICE: "the hardware device",
      GPUENV_SLOT: card.slot,
    });
    expect(first("simulated")).toMatchObject({ devices: [], env: { AMDGPU_GPU_ID: "polaris10" } });
    expect(first("simulated").command.at(-1)).toMatch(/compile$/);
    expect(first("cpu")).toMatchObject({ devices: [], env: { RUSTICL_ENABLE: "llvmpipe" } });
  });

  it("fail the report from the card, with the last line as detail and the rest as log", async () => {
    const { report, at, verdicts } = await verified({ onCard: { status: 1, stdout: "a\nwrong\n", stderr: "b" } });
    expect(report.ok).toBe(false);
    expect(at("hardware")).toMatchObject([
      { name: "hashcat", status: "fail", detail: "wrong", log: "b\na", device: "the hardware device" },
      { name: "pyopencl", status: "pass" },
    ]);
    expect(verdicts[0]).toMatch(/^hashcat failed at the hardware level/);
    expect(verdicts[1]).toMatch(/^pyopencl passed on the card/);
  });

  it.each([
    ["hang", { timedOut: true, status: 137 }],
    ["reset", { stderr: "amdgpu: The CS has been cancelled because the context is lost." }],
  ])("leave the card alone after a %s", async (fault, onCard) => {
    const { report, at, runs } = await verified({ onCard, options: { timeoutSeconds: 7 } });
    expect(at("hardware")).toMatchObject([{ status: "fail", fault }, { status: "skip" }]);
    expect(runs.filter(({ level }) => level === "hardware")).toMatchObject([{ timeoutMs: 7000 }]);
    expect(hungOrWasReset(report)).toBe(true);
  });

  it("call death by a signal a crash", async () => {
    const { at } = await verified({ onCard: { status: 139, stdout: "" } });
    expect(at("hardware")[0]).toMatchObject({ status: "fail", fault: "crash", detail: "it ended with status 139" });
  });

  it("do not run on a card that failed the smoke checks", async () => {
    const { at, runs } = await verified({ smokeOnCard: "fail" });
    expect(runs.map(({ level }) => level)).not.toContain("hardware");
    expect(at("hardware")[0]).toMatchObject({ status: "skip", detail: expect.stringMatching(/did not pass/) });
  });

  it("skip the simulated card where the profile has nothing for it, and carry the app's name", async () => {
    const alter = (app) => ({ ...app, checks: [{ name: "speed", run: "true", timeoutSeconds: 1 }] });
    const { at } = await verified({ alter });
    expect(at("simulated")[0]).toMatchObject({ name: "hashcat-speed", app: "hashcat", status: "skip" });
  });
});
