// A sample of piglit's OpenCL programs. scripts/emulator/piglit.ts runs them all.
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import {
  commandToRun,
  defaultPiglit,
  parseLog,
  readVerdict,
  regressions,
  sets,
} from "../../scripts/emulator/piglit-programs.ts";
import { gpuenv } from "../support/gpuenv.ts";
import { emulate, folder } from "./emulate.ts";

const sample = [
  ...[
    "builtin/atomic/atomic_cmpxchg-local.cl",
    "builtin/atomic/atomic_max-global-return.cl",
    "calls-struct.cl",
    "constant-load.cl",
    "gegl-rgb-gamma-u8-to-ragabaf.cl",
    "global-offset.cl",
    "image-attributes.cl",
    "image-read-2d.cl",
    "image-write-2d.cl",
    "load-hi16.cl",
    "local-memory.cl",
    "multiple-stack-objects.cl",
    "pyrit-wpa-psk.cl",
    "sampler.cl",
    "scalar-arithmetic-long.cl",
    "store-hi16.cl",
    "switch-case.cl",
    "v3i32-stack-array.cl",
  ].map((name) => join(sets.execute, name)),
  ...[
    "builtin/int/builtin-short-mad_sat-1.0.generated.cl",
    "builtin/math/builtin-float-sin-1.0.generated.cl",
    "vload/vload_half-float-local.cl",
    "vstore/vstore-char-private.cl",
  ].map((name) => join(sets.generated, name)),
];

const flags = ["--volume", `${defaultPiglit}:ro`];
const logsOf = (name) => join(folder, name);

describe("piglit", () => {
  beforeAll(async () => {
    const command = commandToRun(defaultPiglit, sample, logsOf("llvmpipe"));
    const level = ["--gpu", "gfx803", "--stack", "rusticl", "--on", "cpu"];
    const { exitCode, stderr } = await gpuenv(["run", ...level, ...flags, "--", ...command], { cwd: folder });
    expect(exitCode, stderr).toBe(0);
  });

  test.each(["gfx803", "gfx900"])("what passes on llvmpipe passes on %s", async (gpu) => {
    const { exitCode, stderr } = await emulate(gpu, "rusticl", commandToRun(defaultPiglit, sample, logsOf(gpu)), {
      flags,
    });
    expect(exitCode, stderr).toBe(0);
    for (const program of sample) {
      const reference = readVerdict(logsOf("llvmpipe"), program);
      expect(reference.result, program).toBe("pass");
      expect(regressions(reference, readVerdict(logsOf(gpu), program)), program).toEqual([]);
    }
  });

  test("a card that runs nothing fails", async () => {
    const [program] = sample;
    const level = ["--gpu", "gfx803", "--stack", "rusticl", "--on", "simulated"];
    await gpuenv(["run", ...level, ...flags, "--", ...commandToRun(defaultPiglit, [program], logsOf("idle"))], {
      cwd: folder,
    });
    const found = regressions(readVerdict(logsOf("llvmpipe"), program), readVerdict(logsOf("idle"), program));
    expect(found[0]).toMatch(/: fail$/);
  });
});

describe("comparing logs", () => {
  const log = (result, subtests = {}) =>
    parseLog(
      [...Object.entries(subtests).map(([name, word]) => ({ subtest: { [name]: word } })), { result }]
        .map((line) => `PIGLIT: ${JSON.stringify(line)}\n`)
        .join(""),
    );

  test("a subtest counts even where the program fails on both", () => {
    expect(regressions(log("fail", { a: "pass", b: "fail" }), log("fail", { a: "fail", b: "pass" }))).toEqual([
      "a: fail",
    ]);
  });

  test("a skip, a crash and a gap are no passes", () => {
    const gap = "gpuenv-emulator: unsupported: instruction v_nop";
    expect(regressions(log("pass"), log("skip"))).toEqual(["skip"]);
    expect(regressions(log("pass"), parseLog("exit status 139\n"))).toEqual(["exit status 139"]);
    expect(regressions(log("fail"), parseLog(`${gap}\nexit status 86\n`))).toEqual([gap]);
  });
});
