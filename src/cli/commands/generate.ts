import { resolve } from "node:path";
import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { planMatrix, planPortably } from "../../api/planning.ts";
import { Refusal } from "../../base/errors.ts";
import { findNamed } from "../../base/known-name.ts";
import type { KindInput } from "../../generate/kind.ts";
import { kindSummaries, loadKind } from "../../generate/kind-table.ts";
import { checkOutput, writeOutput } from "../../generate/sync-output.ts";
import type { Outcome } from "../command.ts";
import { addEnvironmentFlags } from "../flags.ts";
import { kindFlagOptions, refuseForeignFlags } from "../generate-flags.ts";
import { checkedOutcome, writingWarnings, writtenOutcome } from "../generate-outcome.ts";
import { table } from "../layout.ts";

const ownFlags = z.looseObject({ out: z.string(), check: z.boolean().optional(), overwrite: z.boolean().optional() });

export const examples = [
  "gpuenv generate nixos --gpu rx580 --out /etc/nixos/gpuenv",
  "gpuenv generate flake --gpu vega64 --stack rocm --need hip --out gpu",
  "gpuenv generate nixos --gpu rx580 --out /etc/nixos/gpuenv --check",
];

export async function declare(command: Command): Promise<void> {
  command
    .argument("<kind>", "what to write")
    .requiredOption("--out <folder>", "the folder to write into")
    .option("--check", "write nothing, and exit 1 if the folder differs")
    .option("--overwrite", "also replace files that were edited or are not gpuenv's")
    .addHelpText("after", `\nKinds:\n${table(Object.entries(kindSummaries), "  ")}`);
  addEnvironmentFlags(command);
  for (const { option } of await kindFlagOptions()) command.addOption(option);
}

export async function execute(context: Context, flags: unknown, [typed = ""]: string[]): Promise<Outcome> {
  const kind = findNamed("kind", typed, Object.keys(kindSummaries), String);
  const parsed = ownFlags.parse(flags);
  const { out, check, overwrite = false } = parsed;
  if (out === "") throw new Refusal("usage", "--out is empty", { hint: "name a folder; . is the current one" });
  if (check && overwrite) {
    throw new Refusal("usage", "--check writes nothing, so it cannot go with --overwrite", { hint: "leave one out" });
  }
  refuseForeignFlags(kind, parsed, await kindFlagOptions());

  const { generate } = await loadKind(kind);
  const { files, warnings = [], nextSteps = [] } = await generate(await kindInput(context, flags, out));
  const output = { kind, folder: resolve(context.cwd, out), files };
  const comparisons = check ? checkOutput(output) : await writeOutput(output, overwrite);
  const allWarnings = check ? warnings : [...warnings, ...writingWarnings(comparisons)];
  for (const warning of allWarnings) context.reporter.warn(warning);
  return check
    ? checkedOutcome(output, comparisons, allWarnings)
    : writtenOutcome(output, comparisons, allWarnings, nextSteps);
}

async function kindInput(context: Context, flags: unknown, out: string): Promise<KindInput> {
  return {
    catalog: await context.catalog(),
    profilesFolder: context.settings.profilesFolder,
    out,
    flags,
    plan: (entry) => planPortably(context, flags, entry),
    matrix: () => planMatrix(context, flags),
    project: () => context.project(),
    lock: async (plan) => (await import("../../api/environment.ts")).lockFor(context, flags, plan),
  };
}
