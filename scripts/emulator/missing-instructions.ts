// Lists the instructions in libraries' kernels that the emulator lacks, and exits with 1 if there are any.
// npm run build && npx tsx scripts/emulator/missing-instructions.ts --help
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { execa } from "execa";
import { z } from "zod";
import { codeInFile, machineNumbers } from "./code-objects.ts";
import { buildCore } from "./host-build.ts";

const program = new Command("missing-instructions.ts")
  .description("Needs gcc, zstd and a libLLVM on this machine.")
  .argument("[paths...]", "libraries, code objects or folders, such as an unpacked librocblas4; by default, ROCm's own")
  .option("--target <names>", "targets, with commas between", Object.keys(machineNumbers).join(","))
  .parse();
const targets = z.string().parse(program.opts().target).split(",");
const unknown = targets.find((name) => !Object.hasOwn(machineNumbers, name));
if (unknown !== undefined) program.error(`${unknown} is not one of ${Object.keys(machineNumbers).join(", ")}.`);
const absent = program.args.find((path) => !existsSync(path));
if (absent !== undefined) program.error(`${absent} does not exist.`);

const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** The runtime's kernels for images, and every function of the device libraries, where its other kernels come from. */
async function collectRocm(folder: string): Promise<string> {
  const script = `cp /usr/lib/*/libhsa-runtime64.so.1 .
    PATH=$(echo /usr/lib/llvm-*/bin):$PATH
    bitcode=$(echo /usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode)
    for target; do
      lanes=$([ \${#target} = 6 ] && echo on || echo off)
      switches="isa_version_\${target#gfx} wavefrontsize64_$lanes abi_version_500 finite_only_off unsafe_math_off"
      # Functions that nothing calls would be dropped, unless they are made weak.
      for name in ocml ockl opencl $(printf 'oclc_%s ' $switches); do
        llvm-dis -o - "$bitcode/$name.bc" | sed 's/linkonce_odr/weak_odr/' >"$name.ll"
      done
      llvm-link *.ll | opt -mcpu="$target" -passes='function(instcombine,simplifycfg)' |
        llc -O1 -mcpu="$target" -filetype=obj -o "$target.o"
      rm *.ll
    done`;
  mkdirSync(folder);
  const run = ["run", "--gpu", "gfx900", "--stack", "rocm", "--need", "hip", "--on", "simulated"];
  const argv = [beside("../../dist/gpuenv.js"), ...run, "--", "sh", "-ec", script, "sh", ...targets];
  await execa(process.execPath, argv, { cwd: folder, stdin: "ignore" });
  return folder;
}

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const entries = readdirSync(path, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

/** Prints each mnemonic that is lacking, with its count and an example. Returns whether none is. */
async function report(lister: string, target: string, code: string): Promise<boolean> {
  const { stdout } = await execa(lister, [target, target.length > 6 ? "32" : "64"], { inputFile: code });
  const gaps = stdout.split("\n");
  console.log(`${target}: ${gaps.pop()} instructions, ${gaps.length} lacking`);
  const byName = new Map<string, { example: string; count: number }>();
  for (const gap of gaps) {
    const name = gap.startsWith("0x") ? "no instruction" : gap.replace(/ .*/, "");
    const entry = byName.get(name) ?? { example: gap, count: 0 };
    byName.set(name, { ...entry, count: entry.count + 1 });
  }
  for (const { example, count } of byName.values()) console.log(`${String(count).padStart(10)}  ${example}`);
  return gaps.length === 0;
}

const work = mkdtempSync(join(tmpdir(), "gpuenv-instructions-"));
try {
  const paths = program.args.length > 0 ? program.args : [await collectRocm(join(work, "rocm"))];
  for (const file of paths.flatMap(filesIn))
    for (const { target, bytes } of codeInFile(file, targets)) appendFileSync(join(work, target), bytes);
  const found = targets.filter((target) => existsSync(join(work, target)));
  if (found.length === 0) throw new Error(`Those files hold no code for ${targets.join(", ")}.`);
  const link = await buildCore(join(work, "build"));
  const lister = await link(beside("list-gaps.c"));
  for (const target of found) if (!(await report(lister, target, join(work, target)))) process.exitCode = 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : String(error));
  process.exitCode = 2;
} finally {
  rmSync(work, { recursive: true, force: true });
}
