import { listOf } from "../../base/wording.ts";
import type { Command } from "../command.ts";
import { paragraphs } from "../layout.ts";
import { nextSteps } from "../next-steps.ts";
import { reportText } from "../report-text.ts";

export const command: Command<"up"> = {
  examples: [
    "gpuenv up",
    "gpuenv up --gpu rx580",
    "gpuenv up --gpu rx580 --with darktable",
    "gpuenv up --gpu vega56 --need hip --require hardware",
    "gpuenv up --stack rocm-polaris --pull ghcr.io/owner/gpuenv",
  ],
  async execute(gpuenv, flags) {
    const json = await gpuenv.up(flags);
    const others = listOf(
      json.attempts.map(({ stack }) => stack).filter((stack) => stack !== json.stack),
      "and",
    );
    const later = json.remembered
      ? `failed on this card, so later runs here use ${json.stack}, until the kernel or the stacks change.`
      : `failed because of this host. Until that is mended, pass --stack ${json.stack}.`;
    const fallback = json.ok ? later : "failed too.";
    const again = others && !json.remembered ? { ...flags, stack: json.stack } : flags;
    return {
      json,
      text: paragraphs(reportText(json), others && `${others} ${fallback}`, json.ok && nextSteps(again, json)),
    };
  },
};
