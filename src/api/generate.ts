import { resolve } from "node:path";
import { keyOf } from "../base/digest.ts";
import { Refusal } from "../base/errors.ts";
import { findNamed } from "../base/known-name.ts";
import { listOf } from "../base/wording.ts";
import type { FileComparison } from "../generate/compare-output.ts";
import { kinds, kindsTaking, loadKind } from "../generate/kind-table.ts";
import { isOwnFile } from "../generate/own-files.ts";
import { checkOutput, writeOutput } from "../generate/sync-output.ts";
import { refuseClonedLink } from "../project/cloned-links.ts";
import type { Context } from "./context.ts";
import { flagOf, type Options } from "./options.ts";
import { planPortably } from "./planning.ts";
import type { GenerateResult } from "./results.ts";

export async function generate(context: Context, options: Options<"generate">): Promise<GenerateResult> {
  const { out, check, overwrite = false } = options;
  const kind = findNamed("kind", options.kind, Object.keys(kinds));
  refuseMisuse(kind, options);
  const folder = resolve(context.settings.cwd, out);
  if (!check) refuseClonedLink("--out", folder);
  const generated = await (await loadKind(kind)).generate({
    catalog: await context.catalog(),
    profilesFolder: context.settings.profilesFolder,
    out,
    folder,
    flags: options,
    plan: (entry) => planPortably(context, options, entry),
    project: () => context.project(),
    lock: async (plan) => (await import("./environment.ts")).lockFor(context, options, plan),
    standingCall: async () => (await import("./standing-call.ts")).standingCall(context, options),
  });

  const owner = generated.instance === undefined ? kind : `${kind}-${keyOf(generated.instance).slice(0, 12)}`;
  const output = { kind: owner, folder, files: generated.files, isOwn: isOwnFile };
  context.scope.signal.throwIfAborted();
  const comparisons = check ? checkOutput(output) : await writeOutput(output, overwrite);
  const warnings = [...(generated.warnings ?? []), ...(check ? [] : writingWarnings(comparisons))];
  for (const warning of warnings) context.reporter.warn(warning);
  return {
    ok: !check || comparisons.every(({ state }) => state === "current"),
    kind,
    out: output.folder,
    files: comparisons.map(({ path, state, problem }) => ({ path, state, problem })),
    warnings,
    nextSteps: generated.nextSteps ?? [],
  };
}

function refuseMisuse(kind: string, options: Options<"generate">): void {
  if (options.out === "") throw new Refusal("usage", "--out is empty", { hint: "name a folder; . is the current one" });
  if (options.check && options.overwrite) {
    throw new Refusal("usage", "--check writes nothing, so it cannot go with --overwrite", { hint: "leave one out" });
  }
  for (const [key, value] of Object.entries(options)) {
    const takers = kindsTaking(key);
    if (value === false || takers.length === 0 || takers.includes(kind)) continue;
    throw new Refusal("usage", `generate ${kind} does not take ${flagOf(key)}`, {
      hint: `that flag is for ${listOf(takers, "and")}`,
    });
  }
}

/** What writing did that the user may not expect. */
function writingWarnings(comparisons: FileComparison[]): string[] {
  const changed = comparisons.filter(({ state }) => state !== "current");
  return [
    ...changed
      .filter(({ state }) => state === "released")
      .map(({ path }) => `${path} is no longer needed, and stays because it has been edited`),
    ...[...new Set(changed.flatMap(({ sharedWith }) => sharedWith))].map(
      (kind) => `files of ${kind} have changed too; run gpuenv generate ${kind} with the same flags`,
    ),
  ];
}
