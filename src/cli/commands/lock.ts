import { describeChanges } from "../../lock/lock-changes.ts";
import type { Command } from "../command.ts";

export const command: Command<"lock"> = {
  examples: ["gpuenv lock", "gpuenv lock --update", "gpuenv lock --update --keep-versions", "gpuenv lock --frozen"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.lock(flags);
    const { file, written, created, environments, changes } = json;
    if (!written) return { json, text: `${file} fits gpuenv.yaml; --update takes newer versions` };
    const summary = `wrote ${file} for ${[...new Set(environments.map(({ stack }) => stack))].join(", ")}`;
    return { json, text: created ? summary : `${summary}\n${describeChanges(changes)}` };
  },
};
