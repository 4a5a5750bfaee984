import type { DetectResult } from "../../api/index.ts";
import type { Command } from "../command.ts";

export const command: Command<"detect"> = {
  examples: ["gpuenv detect", "lspci -nn | gpuenv detect --from -", "gpuenv detect --from clinfo.txt"],
  async execute(gpuenv, flags) {
    if (flags.from === "-" && process.stdin.isTTY)
      process.stderr.write("Paste the text, then press Ctrl-D on a new line.\n");
    const json = await gpuenv.detect(flags);
    const { gpus, otherGpus } = json;
    const supported = gpus.filter(({ status }) => status === "supported");
    const next = supported.find(({ integrated }) => !integrated) ?? supported[0];
    const none = otherGpus
      ? "No AMD GPU was found on this host's PCI bus."
      : "No AMD GPU was found in the text. The output of lspci -nn names every card.";
    const lines = [
      ...(gpus.length > 0 ? gpus.map(describe) : [none]),
      ...(otherGpus ?? []).map(({ slot, name }) => `${slot}  ${name}: not an AMD GPU`),
      ...(next ? [otherGpus ? "\nNext: gpuenv up" : `\nNext: gpuenv plan --gpu ${next.gfx}`] : []),
    ];
    return { json, text: lines.join("\n") };
  },
};

function describe(gpu: DetectResult["gpus"][number]): string {
  const { slot, name, status, summary, driver, renderNode, accessible, inKfd } = gpu;
  const line = `${slot ? `${slot}  ` : ""}${name}: ${summary}`;
  if (driver === undefined || status !== "supported") return line;
  const node = renderNode ? `${renderNode}${accessible ? "" : " (no permission)"}` : "no render node";
  return `${line}\n  ${driver ? `driver ${driver}` : "no driver"}, ${node}, ${inKfd ? "in KFD" : "not in KFD, which ROCm needs"}`;
}
