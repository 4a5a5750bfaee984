// Holds the emulator to an oracle that others wrote: each of piglit's OpenCL programs that passes on llvmpipe must pass
// on an emulated card. npm run build && npx tsx scripts/emulator/piglit.ts --help
import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { execa } from "execa";
import { z } from "zod";
import { commandToRun, defaultPiglit, listPrograms, readVerdict, regressions, sets } from "./piglit-programs.ts";

const program = new Command("piglit.ts")
  .argument("[words...]", "run only the programs whose paths hold one of these")
  .option("--gpu <names>", "cards or targets, with commas between", "gfx803,gfx900")
  .option("--stack <name>", "the OpenCL stack of the emulated cards", "rusticl")
  .option("--generated", "sweep the generated tests of built-in functions, loads and stores instead")
  .option("--piglit <folder>", "piglit's own folder", defaultPiglit)
  .option("--logs <folder>", "where the logs go; those that it already has are not made again")
  .option("--emulator <folder>", "an output of images/emulator/build.sh, in place of gpuenv's own build")
  .parse();
const path = z.string().transform((text) => resolve(text));
const options = z
  .object({
    gpu: z.string(),
    stack: z.string(),
    generated: z.boolean().optional(),
    piglit: path,
    logs: path.optional(),
    emulator: path.optional(),
  })
  .parse(program.opts());

function chosenPrograms(): string[] {
  try {
    const all = listPrograms(options.piglit, options.generated ? sets.generated : sets.execute);
    const chosen = all.filter((name) => program.args.length === 0 || program.args.some((word) => name.includes(word)));
    if (chosen.length === 0) throw new Error(`No program's path holds ${program.args.join(" or ")}.`);
    return chosen;
  } catch (error) {
    return program.error(error instanceof Error ? error.message : String(error));
  }
}

function emulatedLevel(): string[] {
  if (!options.emulator) return ["--on", "emulated"];
  const preload = options.stack.startsWith("rocm") ? "kfd-emulator.so" : "drm-emulator.so:libamdgpu_noop_drm_shim.so";
  const mount = "/opt/gpuenv-emulator";
  return [
    "--on",
    "simulated",
    "--volume",
    `${options.emulator}:${mount}:ro`,
    "--env",
    `LD_PRELOAD=${mount}/${preload}`,
  ];
}

/** Differences that a card would show too, by stack and by the start of the program's file name. */
const driverFaults: Record<string, Record<string, string>> = {
  rusticl: {
    "builtin-float-sign-":
      "radeonsi compiles sign(x) to the median of -1, 1 and x times infinity, which is -1 for a NaN",
  },
};

const programs = chosenPrograms();
const allLogs = options.logs ?? mkdtempSync(join(tmpdir(), "gpuenv-piglit-"));

/** Returns the folder of the logs. */
async function runAll(name: string, flags: string[]): Promise<string> {
  const logs = join(allLogs, name);
  mkdirSync(logs, { recursive: true });
  const gpuenv = fileURLToPath(new URL("../../dist/gpuenv.js", import.meta.url));
  const command = commandToRun(options.piglit, programs, logs);
  const { failed } = await execa(
    process.execPath,
    [gpuenv, "run", ...flags, "--volume", `${options.piglit}:ro`, "--", ...command],
    { cwd: logs, stdio: ["ignore", "inherit", "inherit"], reject: false },
  );
  if (failed) program.error(`gpuenv could not run the programs on ${name}.`);
  const verdicts = programs.map((each) => readVerdict(logs, each));
  const count = (word: string) => verdicts.filter(({ result }) => result === word).length;
  const subtests = verdicts.flatMap((verdict) => [...verdict.subtests.values()]).filter((word) => word === "pass");
  console.log(
    `${name}: of ${programs.length} programs ${count("pass")} pass and ${count("skip")} skip; ` +
      `${subtests.length} subtests pass`,
  );
  return logs;
}

const reference = await runAll("llvmpipe", ["--gpu", "gfx803", "--stack", "rusticl", "--on", "cpu"]);
let differences = 0;
for (const gpu of options.gpu.split(",")) {
  const logs = await runAll(`${gpu}-${options.stack}`, ["--gpu", gpu, "--stack", options.stack, ...emulatedLevel()]);
  for (const each of programs) {
    const [first, ...more] = regressions(readVerdict(reference, each), readVerdict(logs, each));
    if (first === undefined) continue;
    const faults = Object.entries(driverFaults[options.stack] ?? {});
    const [, reason] = faults.find(([start]) => basename(each).startsWith(start)) ?? [];
    if (!reason) differences++;
    console.log(`  ${each}: ${first}${more.length > 0 ? `, and ${more.length} more` : ""}`);
    if (reason) console.log(`    The driver's fault: ${reason}`);
  }
}
console.log(`${differences} did worse than on llvmpipe for no known fault of the driver. The logs are in ${allLogs}`);
process.exitCode = differences === 0 ? 0 : 1;
