import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { open } from "../../src/api/index.ts";
import { gpuenv, gpuenvJson, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const rx580 = (tree = {}) => fakeHost({ cards: [cards.rx580], ...tree });
async function doctor(script, sysroot = rx580(), options = {}) {
  const library = await open({
    cwd: temporaryFolder(),
    env: { PATH: process.env.PATH, ...testEnvironment, GPUENV_SYSROOT: sysroot },
  });
  return library.doctor({ command: ["sh", "-c", script], input: "", ...options }).finally(() => library.close());
}
const isRunning = (pid) => existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
/** A script that leaves a child behind, and a way to wait for that child's process ID. */
function lingering(then) {
  const file = join(temporaryFolder(), "pid");
  const pid = () => vi.waitFor(() => /^(\d+)\n/.exec(readFileSync(file, "utf8"))[1], { timeout: 60_000 });
  return { script: `echo hipErrorNoBinaryForGpu; sleep 600 & echo $! > ${file}; ${then}`, pid };
}

test("the host's facts settle what the output leaves open", async () => {
  const skipped = fakeHost({ cards: [{ ...cards.rx580, kfd: undefined }] });
  const result = await doctor("echo 'no ROCm-capable device is detected' >&2; exit 3", skipped);
  expect(result).toMatchObject({ ok: false, command: { status: 3 }, card: { gfx: "gfx803" } });
  expect(result.findings[0]).toMatchObject({ cause: "pcie-atomics", severity: "error", guess: false });
});

test("what the kernel logs meanwhile is an error, and what it logged before is not", async () => {
  const sysroot = rx580({ files: { "dev/kmsg": "amdgpu: starting\n" } });
  const log = `echo 'amdgpu: ring comp_1.0.0 timeout' >> ${sysroot}/dev/kmsg`;
  expect((await doctor(log, sysroot)).findings[0]).toMatchObject({ cause: "gpu-job-timeout", severity: "error" });
  expect(await doctor("true", sysroot)).toMatchObject({ ok: true, status: "inconclusive" });
});

test("the host's broken OpenCL is not blamed for a Vulkan program's failure", async () => {
  const sysroot = rx580({ files: { "etc/OpenCL/vendors/amdocl64.icd": "/gone/libamdocl64.so" } });
  const { findings } = await doctor("echo vkCreateInstance failed -9", sysroot);
  expect(findings.map(({ cause }) => cause)).toEqual(["vulkan-no-driver"]);
});

test.each([
  ["echo the widget is stuck; exit 2", 2, "the widget is stuck"],
  ["kill -SEGV $$", 139, "SIGSEGV"],
])("%j is a failure with no cause, and not good news", async (script, status, quoted) => {
  const result = await doctor(script);
  expect(result).toMatchObject({ ok: false, status: "unexplained", command: { status } });
  expect(result.failure).toContain(quoted);
});

test("a program that the user runs is no service", async () => {
  const { findings } = await doctor("cat", rx580(), { input: "ollama: open /dev/kfd: permission denied" });
  expect(findings[0].fix).toContain('"$USER"');
});

test("nothing outlives the call, whether the program ends or the call is aborted", async () => {
  const ending = lingering("exit 0");
  await doctor(ending.script);
  const aborted = lingering("wait");
  const controller = new AbortController();
  const call = doctor(aborted.script, rx580(), { signal: controller.signal });
  const pids = [await ending.pid(), await aborted.pid()];
  controller.abort();
  await expect(call).rejects.toThrow();
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]));
});

test("Ctrl-C ends the program, and the diagnosis still follows", async () => {
  const { script, pid } = lingering("wait");
  const running = gpuenv(["doctor", "--", "sh", "-c", script]);
  const child = await pid();
  running.kill("SIGINT");
  expect(await running).toMatchObject({ exitCode: 130, stdout: expect.stringContaining("(arch-missing)") });
  expect(isRunning(child)).toBe(false);
});

test("the words reach the program as typed, with no shell", async () => {
  const { json } = await gpuenvJson(["doctor", "--", "printf", "%s ", "error:", "$(id)", "--report", "*"]);
  expect(json.failure).toBe("error: $(id) --report *");
});

test("a word with no -- before it is not run", async () => {
  const { json, exitCode } = await gpuenvJson(["doctor", "true"]);
  expect([exitCode, json.error.code]).toEqual([2, "usage"]);
});

test("a missing program, and a command beside --from, are refused", async () => {
  await expect(doctor("", rx580(), { command: ["A=1", "true"] })).rejects.toMatchObject({
    code: "cannot-run",
    hint: expect.stringContaining("sh -c"),
  });
  await expect(doctor("true", rx580(), { from: "-" })).rejects.toMatchObject({ code: "usage" });
});

test("a log of 100 MB is read in a heap of 128 MB, and its middle counts", async () => {
  const noise = Array.from(
    { length: 10_000 },
    (_, index) => `[${index}.25] amdgpu 0000:01:00.0: step ${index * 7919} ${"done ".repeat(12)}\n`,
  );
  const half = noise.join("").repeat(50);
  const file = join(temporaryFolder(), "large.log");
  writeFileSync(file, `${half}kfd kfd: skipped device 1002:67df, PCI rejects atomics\n${half}`);
  expect(2 * half.length).toBeGreaterThan(100_000_000);
  const { json } = await gpuenvJson(["doctor", "--from", file], { env: { NODE_OPTIONS: "--max-old-space-size=128" } });
  expect(json).toMatchObject({ card: { gfx: "gfx803" }, findings: [{ cause: "pcie-atomics" }] });
});
