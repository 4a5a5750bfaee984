// piglit's OpenCL programs: finding them, running them in an image, and comparing two devices' verdicts.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

/** Where .ci/install.d/emulator.sh unpacks it. An installed package's /usr/lib/x86_64-linux-gnu/piglit serves too. */
export const defaultPiglit = "/var/tmp/gpuenv-ci/piglit";

export const sets = { execute: "tests/cl/program/execute", generated: "generated_tests/cl" };

/** Paths within piglit's folder. */
export function listPrograms(piglit: string, set: string): string[] {
  if (!existsSync(join(piglit, set))) throw new Error(`${piglit} has no ${set}. Run .ci/install.d/emulator.sh.`);
  return readdirSync(join(piglit, set), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(cl|program_test)$/.test(name))
    .sort()
    .map((name) => join(set, name));
}

// A log gets its name only when it is whole, and one that exists is kept, so a sweep can be resumed.
const runEach = `
piglit=$1 logs=$2 seconds=$3
shift 3
for program; do
  log=$logs/$program.log
  [ ! -e "$log" ] || continue
  mkdir -p "\${log%/*}"
  LD_LIBRARY_PATH=$piglit/lib PIGLIT_SOURCE_DIR=$piglit timeout "$seconds" \\
    "$piglit/bin/cl-program-tester" "$piglit/$program" >"$log.part" 2>&1
  echo "exit status $?" >>"$log.part"
  mv "$log.part" "$log"
done`;

/** A command for an image that sees both folders. */
export function commandToRun(piglit: string, programs: string[], logs: string, seconds = 600): string[] {
  return ["sh", "-c", runEach, "sh", piglit, logs, String(seconds), ...programs];
}

const reportLine = z.object({ result: z.string().optional(), subtest: z.record(z.string(), z.string()).optional() });

export interface Verdict {
  /** piglit's word, or how the program ended without one. */
  result: string;
  subtests: Map<string, string>;
}

export function parseLog(log: string): Verdict {
  const lastWords = log.match(/^gpuenv-emulator: .*/m)?.[0] ?? log.trimEnd().split("\n").at(-1);
  const verdict: Verdict = { result: lastWords ?? "", subtests: new Map() };
  for (const [, json = ""] of log.matchAll(/^PIGLIT: (\{.*\})$/gm)) {
    // piglit does not escape the names of subtests.
    const { result, subtest = {} } = reportLine.parse(JSON.parse(json.replaceAll("\\", "/")));
    verdict.result = result ?? verdict.result;
    // A name can occur twice, and then its failure counts.
    for (const [name, outcome] of Object.entries(subtest))
      if (verdict.subtests.get(name) !== "fail") verdict.subtests.set(name, outcome);
  }
  return verdict;
}

export function readVerdict(logs: string, program: string): Verdict {
  return parseLog(readFileSync(join(logs, `${program}.log`), "utf8"));
}

/** What passes on the reference and not on the other device. A program that fails on both can still have such parts. */
export function regressions(reference: Verdict, other: Verdict): string[] {
  const parts = [...reference.subtests]
    .filter(([name, outcome]) => outcome === "pass" && other.subtests.get(name) !== "pass")
    .map(([name]) => `${name}: ${other.subtests.get(name) ?? other.result}`);
  const stopped = other.result.startsWith("gpuenv-emulator:");
  return parts.length === 0 && (stopped || (reference.result === "pass" && other.result !== "pass"))
    ? [other.result]
    : parts;
}
