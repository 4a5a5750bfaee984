import { execa } from "execa";
import { expect, it } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { command, gpuenv, gpuenvJson, temporaryFolder, testEnvironment } from "./gpuenv.ts";

const catalog = await loadCatalog();

/**
 * Declares the tests that every app's checks must pass. `checks` maps a check's name in the report to patterns for its
 * verdicts: `passes` at the levels that execute, `zeros` on a card that computes nothing, and `fallback` where only the
 * processor is left to compute on. `flags` go to `up` and `run`. With `offline`, the runs get no network, as checks
 * get none; that takes root.
 */
export function itChecks(app, { gpu = "rx580", stack, flags = [], offline = false, checks }) {
  const plan = makePlan({ gpu, stack, apps: [app], needs: [], packages: [], force: false }, catalog, noHost);
  const choice = ["--gpu", gpu, "--stack", plan.stack.name, "--with", app, ...flags];
  const scripts = new Map(plan.apps[0].checks.map(({ name, run }) => [name ? `${app}-${name}` : app, run]));

  const executing = ["emulated", "cpu"].filter((level) => plan.levelEnv[level]);
  it(`passes through up, at the ${executing.join(" and ")} level`, async () => {
    const { json } = await gpuenvJson(["up", ...choice]);
    expect(json.error ?? json.checks.filter(({ status }) => status === "fail")).toEqual([]);
    for (const [name, { passes }] of Object.entries(checks)) {
      const results = json.checks.filter((check) => check.name === name && executing.includes(check.level));
      const detail = expect.stringMatching(passes);
      expect(results).toMatchObject(executing.map((level) => ({ level, status: "pass", detail })));
    }
    expect(json.ok).toBe(true);
  });

  let device;
  /** The check believes that it is on the emulated card, and is at `level`. */
  async function expectFailure(name, verdict, level, ...variables) {
    device ??= (
      await gpuenvJson(["verify", "--gpu", gpu, "--stack", plan.stack.name, "--on", "simulated"])
    ).json.devices
      .map(({ name }) => name)
      .join("; ");
    const env = ["GPUENV_LEVEL=emulated", `GPUENV_DEVICE=${device}`, ...variables].flatMap((pair) => ["--env", pair]);
    const args = ["run", ...choice, "--on", level, ...env, "--", "sh", "-ec", scripts.get(name)];
    if (offline) await gpuenv(["build", ...choice], { reject: true });
    const run = await (offline ? withoutNetwork([process.execPath, command, ...args]) : gpuenv(args));
    const said = run.stdout.split("\n").at(-1);
    expect([run.exitCode, said], run.stderr.slice(-2000)).toEqual([1, expect.stringMatching(verdict)]);
  }

  for (const [name, { zeros, fallback }] of Object.entries(checks)) {
    it(`${name} fails on a device that returns zeros`, () => expectFailure(name, zeros, "simulated"));
    it(`${name} fails with no device`, () => expectFailure(name, fallback, "simulated", "LD_PRELOAD="));
    if (plan.levelEnv.cpu) it(`${name} fails on the stack's CPU driver`, () => expectFailure(name, fallback, "cpu"));
  }
}

/** Runs a program in a network namespace of its own, with loopback alone. */
export function withoutNetwork(argv, options = {}) {
  const script = 'ip link set lo up && exec "$@"';
  const settings = { cwd: temporaryFolder(), env: testEnvironment, reject: false, stdin: "ignore", ...options };
  return execa("unshare", ["--net", "sh", "-c", script, "sh", ...argv], settings);
}
