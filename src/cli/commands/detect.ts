import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { listOf } from "../../base/wording.ts";
import { type DetectedGpu, detectedJson } from "../../host/detected-gpu.ts";
import type { HostFacts, HostGpu } from "../../host/host-facts.ts";
import { readHostFacts } from "../../host/read-host-facts.ts";
import type { Outcome } from "../command.ts";

export const examples = ["gpuenv detect", "lspci -nn | gpuenv detect --from -", "gpuenv detect --from clinfo.txt"];

export function declare(command: Command): void {
  command.option("--from <file>", "read pasted lspci, inxi -G, rocminfo or clinfo output; - is standard input");
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const { from } = z.object({ from: z.string().optional() }).parse(flags);
  if (from === undefined) return ofHost(readHostFacts(context.settings.sysroot, await context.catalog()));

  const { readPaste } = await import("../../host/read-paste.ts");
  const { gpusInText } = await import("../../host/gpus-in-text.ts");
  if (from === "-" && process.stdin.isTTY) process.stderr.write("Paste the text, then press Ctrl-D on a new line.\n");
  const gpus = gpusInText(await readPaste(from, process.stdin), await context.catalog());
  const none = "No AMD GPU was found in the text. gpuenv reads the output of lspci, inxi -G, rocminfo and clinfo.";
  const next = gpus.find(({ profile, chip }) => profile && !chip?.integrated) ?? gpus.find(({ profile }) => profile);
  const lines = gpus.length > 0 ? gpus.map(describe) : [none];
  return {
    text: lines.concat(next?.profile ? `\nNext: gpuenv plan --gpu ${next.profile.gfx}` : []).join("\n"),
    json: { gpus: gpus.map(detectedJson) },
  };
}

function ofHost({ gpus, otherGpus = [] }: HostFacts): Outcome {
  const detected = (card: HostGpu): DetectedGpu => ({ ...card, reportedTarget: card.kfdTarget });
  const lines = [
    ...gpus.map((card) => describe(detected(card)) + (card.profile ? `\n  ${stateOf(card)}` : "")),
    ...(gpus.length === 0 ? ["No AMD GPU was found on this host's PCI bus."] : []),
    ...otherGpus.map(({ slot, name }) => `${slot}  ${name}: not an AMD GPU`),
    ...(gpus.some(({ profile }) => profile) ? ["\nNext: gpuenv up"] : []),
  ];
  const entry = (card: HostGpu): object => ({
    ...detectedJson(detected(card)),
    driver: card.driver ?? null,
    renderNode: card.renderNode?.path ?? null,
    inKfd: card.inKfd,
  });
  return { text: lines.join("\n"), json: { gpus: gpus.map(entry) } };
}

function describe(gpu: DetectedGpu): string {
  return `${gpu.slot ? `${gpu.slot}  ` : ""}${gpu.name}: ${verdictOn(gpu)}`;
}

function verdictOn({ profile, chip, declined, candidates, reportedTarget }: DetectedGpu): string {
  if (profile) return `${profile.gfx} (${profile.title}${chip?.integrated ? ", integrated" : ""})`;
  if (declined) return declined.reason;
  const targets = candidates?.map(({ gfx }) => gfx);
  if (targets) return `${listOf(targets, "or")}; the output of lspci -nn would tell which`;
  return `${reportedTarget ? `${reportedTarget}, ` : ""}in none of gpuenv's profiles; it may be newer than they are`;
}

function stateOf({ driver, renderNode, inKfd }: HostGpu): string {
  const node = renderNode ? `${renderNode.path}${renderNode.accessible ? "" : " (no permission)"}` : "no render node";
  return `${driver ? `driver ${driver}` : "no driver"}, ${node}, ${inKfd ? "in KFD" : "not in KFD, which ROCm needs"}`;
}
