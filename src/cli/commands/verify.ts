import type { Command } from "../command.ts";
import { reportText } from "../report-text.ts";

export const command: Command<"verify"> = {
  examples: ["gpuenv verify", "gpuenv verify --gpu rx580 --require hardware", "gpuenv verify --report > report.md"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.verify(flags);
    return { json, text: json.report ?? reportText(json) };
  },
};
