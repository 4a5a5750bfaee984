import { describeChanges } from "../../lock/lock-changes.ts";
import type { Command } from "../command.ts";

export const command: Command<"lock"> = {
  examples: [
    "gpuenv lock",
    "gpuenv lock --check",
    "gpuenv lock --update --dry-run",
    "gpuenv lock --update",
    "gpuenv lock --update --keep-versions",
  ],
  async execute(gpuenv, flags) {
    const json = await gpuenv.lock(flags);
    const { ok, file, written, created, environments, changes, problem } = json;
    if (!ok) return { json, text: `${problem?.message}\n${problem?.hint}` };
    const stacks = [...new Set(environments.map(({ stack }) => stack))].join(", ");
    if (flags.dryRun && (created || flags.update || problem)) {
      const heading = problem ? `${problem.message}\ngpuenv lock --update --keep-versions would` : "would";
      return { json, text: `${heading} write ${file} for ${stacks}\n${describeChanges(changes)}` };
    }
    if (!written) return { json, text: `${file} fits gpuenv.yaml; --update takes newer versions` };
    const summary = `wrote ${file} for ${stacks}`;
    return { json, text: created ? summary : `${summary}\n${describeChanges(changes)}` };
  },
};
