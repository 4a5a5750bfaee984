import { describeCard } from "../../doctor/summary.ts";
import type { Command } from "../command.ts";
import { formatFindings } from "../format-findings.ts";
import { paragraphs } from "../layout.ts";

export const command: Command<"doctor"> = {
  examples: [
    "gpuenv doctor",
    "clinfo 2>&1 | gpuenv doctor --from -",
    "gpuenv doctor --from log.txt --gpu rx580",
    "gpuenv doctor --report",
  ],
  async execute(gpuenv, flags) {
    if (flags.from === "-" && process.stdin.isTTY) process.stderr.write("Paste the text, then press Ctrl-D.\n");
    const json = await gpuenv.doctor(flags);
    const { card, findings, summary, report } = json;
    return {
      json,
      text: report ?? paragraphs(card && `Card: ${describeCard(card)}`, formatFindings(findings), summary),
    };
  },
};
