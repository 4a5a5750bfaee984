import { expect, it, vi } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { verdict } from "../../src/verify/summary.ts";
import { runChecks } from "../../src/verify/verify.ts";
import { silentReporter } from "../support/reporter.ts";

// Scripted answers, for what the real emulator and a real card cannot be made to say here.
vi.mock("../../src/runtime/capture.ts", () => ({ runCaptured: (answer, request) => answer(request) }));

const catalog = await loadCatalog();
const ended = { status: 0, stdout: "", stderr: "", timedOut: false };
const said = (level, ...checks) => ({
  ...ended,
  status: checks.some(({ status }) => status === "fail") ? 1 : 0,
  stdout: [{ name: "device", status: "pass" }, ...checks]
    .map((check) => JSON.stringify({ type: "check", level, detail: "", ...check }))
    .join("\n"),
});

async function checked({ smoke = {}, app = {}, card, options }) {
  const request = { gpu: "rx580", apps: ["pyopencl"], needs: [], packages: [], force: false };
  const plan = { ...makePlan(request, catalog, noHost), card };
  const runtime = async ({ command, env }) =>
    command[0] === "gpuenv-smoke" ? (smoke[command[3]] ?? said(command[3])) : { ...ended, ...app[env.GPUENV_LEVEL] };
  const mountEmulator = vi.fn(async () => ({}));
  const report = await runChecks({ plan, host: noHost, runtime, mountEmulator }, silentReporter, options);
  const emulated = report.checks.filter(({ level }) => level === "emulated");
  return { ...report, emulated, summary: verdict(report, plan), mountEmulator };
}

const gap = said("emulated", { name: "math", status: "skip", detail: "a gap in the emulator; unsupported: v_new" });

it("takes a gap for neither a pass of the level nor a failure of the stack", async () => {
  expect(await checked({ smoke: { emulated: gap } })).toMatchObject({ ok: true, evidence: ["simulated", "cpu"] });
  const required = await checked({ smoke: { emulated: gap }, options: { require: "emulated" } });
  expect([required.ok, required.summary]).toEqual([false, expect.stringContaining("v_new")]);
});

it("fails on wrong results from the emulator alone", async () => {
  const smoke = { emulated: said("emulated", { name: "vector", status: "fail" }) };
  expect(await checked({ smoke })).toMatchObject({ ok: false, evidence: ["simulated", "cpu"] });
});

it.each([
  [86, "unsupported: v_new at 0x10", "skip"],
  [87, "fault: a store in kernel k", "fail"],
])("reads status %i of an app's check", async (exit, line, status) => {
  const { emulated } = await checked({ app: { emulated: { status: exit, stderr: `gpuenv-emulator: ${line}\n` } } });
  expect(emulated.at(-1)).toMatchObject({ app: "pyopencl", status, detail: expect.stringContaining(line) });
});

it("skips the level in an image whose smoke program does not know it", async () => {
  const { ok, emulated } = await checked({ smoke: { emulated: { ...ended, status: 2 } } });
  expect([ok, emulated[0].status]).toEqual([true, "skip"]);
});

it("builds no emulator for a card that is there, and suggests it when a kernel fails on the card", async () => {
  const card = { name: "Radeon RX 580", slot: "0000:01:00.0" };
  const passing = await checked({ card, options: { require: "emulated" } });
  expect([passing.ok, passing.emulated, passing.mountEmulator.mock.calls]).toEqual([true, [], []]);
  const { summary } = await checked({
    card,
    smoke: { hardware: said("hardware", { name: "matrix", status: "fail" }) },
  });
  expect(summary).toMatch(/matrix.*\n {2}gpuenv verify --on emulated --gpu gfx803 --stack rusticl --with pyopencl$/);
});
