import type { ListResult } from "../../api/index.ts";
import { type CardSupport, evidenceLabel } from "../../plan/support-table.ts";
import type { Command } from "../command.ts";
import { paragraphs, table } from "../layout.ts";

export const command: Command<"list"> = {
  examples: ["gpuenv list", "gpuenv list --gpu rx580", "gpuenv list --json"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.list(flags);
    const [one] = flags.gpu === undefined ? [] : json.gpus;
    const absent = json.apps.flatMap(({ name, summary, installable, outlook }) =>
      installable ? [] : [[name, outlook ?? summary]],
    );
    const parts = one
      ? [cardText(one), absent.length > 0 && `Apps that gpuenv cannot install yet:\n${table(absent, "  ")}`]
      : overview(json, absent);
    return { json, text: paragraphs(...parts, legend) };
  },
};

const legend = [
  "hardware   the kernels have given right results on such a card",
  "emulated   the driver's code for this generation has given right results on gpuenv's emulator",
  "simulated  the driver accepts a simulated card of this generation and compiles for it; nothing ran on it",
  "cpu        offered, and only the stack's CPU driver has run; offered: nothing has run",
].join("\n");

function overview({ gpus, stacks, apps }: ListResult, absentRows: string[][]): string[] {
  const names = stacks.filter(({ built }) => built).map(({ name }) => name);
  const rows = gpus.map((gpu) => [
    gpu.gfx,
    gpu.example,
    ...names.map((name) => `${evidenceLabel(gpu, name)}${gpu.defaultStack === name ? "*" : ""}`),
  ]);
  const stackRows = stacks.map(({ name, release, summary }) => [name, release, summary]);
  const appRows = apps.filter(({ installable }) => installable).map(({ name, summary }) => [name, summary]);
  return [
    `Stacks:\n${table(stackRows, "  ")}`,
    `Apps:\n${table(appRows, "  ")}`,
    `Apps that gpuenv cannot install yet (--with NAME says what works instead):\n${table(absentRows, "  ")}`,
    `Cards (* is the default; list --gpu NAME says more):\n${table([["", "", ...names], ...rows], "  ")}`,
  ];
}

function cardText(gpu: CardSupport): string {
  const rows = gpu.stacks.flatMap(({ stack, usable, features, apps, reason }) => [
    [stack, evidenceLabel(gpu, stack), usable ? features.join(", ") : (reason ?? "")],
    ...(apps.length > 0 ? [["", "", `apps: ${apps.join(", ")}`]] : []),
  ]);
  const products = gpu.products.join(", ").replace(/(.{1,110}(?:,|$)) ?/g, "  $1\n");
  return `${gpu.gfx} (${gpu.title}):\n${products}\n${table(rows)}`;
}
