import type { PlanResult } from "../../api/index.ts";
import { formatBytes } from "../../base/wording.ts";
import type { Command } from "../command.ts";
import { table } from "../layout.ts";

export const command: Command<"plan"> = {
  examples: [
    "gpuenv plan --gpu rx580",
    "gpuenv plan --gpu vega56 --need device-enqueue",
    "gpuenv plan --with darktable --json",
  ],
  async execute(gpuenv, flags) {
    const json = await gpuenv.plan(flags);
    const others = json.alternatives.map(({ stack, usable, reason }) => [stack, usable ? "usable" : "no", reason]);
    return { json, text: `${table(summaryRows(json))}\n\nOther stacks:\n${table(others, "  ")}` };
  },
};

function summaryRows(plan: PlanResult): string[][] {
  const { slot, summaries, download } = plan;
  const unresolved = download.complete ? "" : ", and the extra packages, which are not resolved yet";
  const lines = {
    card: [`${plan.card} (${plan.profile}, ${plan.generation}), ${slot ? `at ${slot}` : "not in this host"}`],
    stack: [`${plan.stack} (${plan.release}, Debian ${plan.suite}): ${summaries.stack}`],
    why: [plan.reason],
    offers: [plan.features.join(", ") || "nothing that the profiles know of"],
    apps: plan.apps.map((name) => `${name}: ${summaries.apps[name]}`),
    packages: plan.packages,
    pip: plan.pip,
    sets: Object.entries(plan.env).map(([name, value]) => `${name}=${value}`),
    quirks: plan.quirks.flatMap(({ summary, source }) => [summary, `  ${source}`]),
    download: [
      download.bytes === null
        ? "known once the packages are resolved"
        : `${formatBytes(download.bytes)} with an empty store${unresolved}`,
    ],
  };
  return Object.entries(lines).flatMap(([label, values]) =>
    values.map((value, index) => [index === 0 ? label : "", value]),
  );
}
