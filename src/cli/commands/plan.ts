import type { Context } from "../../api/context.ts";
import { lockRules, planHere } from "../../api/planning.ts";
import { formatBytes } from "../../base/wording.ts";
import { downloadSize } from "../../lock/lock.ts";
import type { Plan } from "../../plan/plan.ts";
import { chooseLock } from "../../project/choose-lock.ts";
import type { Outcome } from "../command.ts";
import { table } from "../layout.ts";

export { addEnvironmentFlags as declare } from "../flags.ts";

export const examples = [
  "gpuenv plan --gpu rx580",
  "gpuenv plan --gpu vega56 --need device-enqueue",
  "gpuenv plan --with darktable --json",
];

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const plan = await planHere(context, flags);
  const { origin, lock, like, warnings } = await chooseLock(plan, await lockRules(context, flags));
  for (const warning of warnings) context.reporter.warn(warning);
  const known = lock ?? like;
  const download = { bytes: known ? downloadSize(known) : null, complete: lock !== undefined };
  return {
    text: describe(plan, downloadText(download)),
    json: {
      profile: plan.gpu.gfx,
      stack: plan.stack.name,
      env: plan.env,
      alternatives: plan.alternatives,
      card: plan.cardName,
      slot: plan.card?.slot,
      reason: plan.reason,
      features: plan.features,
      apps: plan.apps.map(({ name }) => name),
      packages: plan.packages,
      quirks: plan.quirks.map(({ summary, source }) => ({ summary, source })),
      lock: origin,
      download,
      notes: plan.notes,
      warnings: [...plan.warnings, ...warnings],
    },
  };
}

function downloadText({ bytes, complete }: { bytes: number | null; complete: boolean }): string {
  if (bytes === null) return "known once the packages are resolved";
  return `${formatBytes(bytes)} with an empty store${complete ? "" : ", and the extra packages, which are not resolved yet"}`;
}

function describe(plan: Plan, download: string): string {
  const { gpu, stack, card } = plan;
  const rows = (label: string, values: string[]): string[][] =>
    values.map((value, index) => [index === 0 ? label : "", value]);
  const summary = [
    ["card", `${plan.cardName} (${gpu.gfx}, ${gpu.title}), ${card ? `at ${card.slot}` : "not in this host"}`],
    ["stack", `${stack.name} (${stack.release}, Debian ${stack.suite}): ${stack.summary}`],
    ["why", plan.reason],
    ["offers", plan.features.join(", ") || "nothing that the profiles know of"],
    ...rows(
      "apps",
      plan.apps.map(({ name, summary }) => `${name}: ${summary}`),
    ),
    ...rows("packages", plan.packages),
    ...rows(
      "sets",
      Object.entries(plan.env).map(([name, value]) => `${name}=${value}`),
    ),
    ...rows(
      "quirks",
      plan.quirks.flatMap(({ summary, source }) => [summary, `  ${source}`]),
    ),
    ["download", download],
  ];
  const others = plan.alternatives.map(({ stack: name, usable, reason }) => [name, usable ? "usable" : "no", reason]);
  return `${table(summary)}\n\nOther stacks:\n${table(others, "  ")}`;
}
