import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { patience, runner } from "../runtime/run-behaviour.ts";
import { processesNaming } from "../support/faults.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

const run = runner();
const trap = join(temporaryFolder(), "trap.cjs");

beforeAll(async () => {
  const { exitCode, stderr } = await run(["--", "true"]);
  expect(exitCode, stderr).toBe(0);
  writeFileSync(
    trap,
    `const processes = require("node:child_process"), { spawn } = processes;
    const signalSelf = () => process.kill(process.pid, process.env.TRAP_SIGNAL);
    processes.spawn = (...args) => {
      setTimeout(signalSelf, Number(process.env.TRAP_DELAY));
      return spawn(...args);
    };`,
  );
});

// Bubblewrap takes some 20 ms to start, and ties its processes to their parents only on the way.
it.each(["SIGINT", "SIGTERM", "SIGKILL"])("%s at any moment of the sandbox's start ends all of it", async (signal) => {
  for (const delay of [0, 4, 7, 10, 13, 16, 19, 22, 26, 30]) {
    const seconds = `60.${randomInt(1e9)}`;
    const env = { NODE_OPTIONS: `--require ${trap}`, TRAP_SIGNAL: signal, TRAP_DELAY: String(delay) };
    const result = await run(["--", "sleep", seconds], {
      env,
      stdout: "ignore",
      stderr: "ignore",
      timeout: patience.timeout,
    });
    const message = `after ${delay} ms`;
    const ending = signal === "SIGKILL" ? signal : 128 + constants.signals[signal];
    expect([result.timedOut, result.signal ?? result.exitCode], message).toEqual([false, ending]);
    await expect.poll(() => processesNaming(seconds), { ...patience, message }).toEqual([]);
  }
});
