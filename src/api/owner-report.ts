import { gpuenvVersion } from "../base/installation.ts";
import type { Finding } from "../doctor/finding.ts";
import { verdict } from "../verify/summary.ts";
import type { Verified } from "./verify.ts";

const row = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replace(/[|<]/g, "\\$&").replace(/\s+/g, " ")).join(" | ")} |`;
const markdownTable = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows].map(row).join("\n");
const codeBlock = (text: string): string => text.trim().replace(/^/gm, "    ");

/** Markdown for an owner to send in. It has yet to be cleared of names. */
export function ownerReport({ plan, host, image, lock, runtime, report }: Verified, findings: Finding[]): string {
  const { card, gpu, stack } = plan;
  const drivers = (lock?.groups.stack ?? []).filter(
    ({ name }) => stack.packages.includes(name) || Object.hasOwn(stack.bounds, name),
  );
  const facts = [
    [
      "Card",
      card ? `${card.name} (${gpu.gfx}, 1002:${card.deviceId})` : `none; asked for ${plan.cardName} (${gpu.gfx})`,
    ],
    ...(card ? [["Kernel driver", `${card.driver ?? "none"}, ${card.inKfd ? "in" : "not in"} KFD`]] : []),
    ["Kernel", host.kernel ?? "unknown"],
    ["Distribution", host.distribution?.name ?? "unknown"],
    ["Stack", `${stack.name} (${stack.release})`],
    ["Packages", drivers.map(({ name, version }) => `${name} ${version}`).join(", ") || "as in the pulled image"],
    ...report.devices.map(({ level, name, driver }) => [`Device (${level})`, `${name}; ${driver}`]),
    ...(plan.pip.length > 0 ? [["Python packages", plan.pip.join(", ")]] : []),
    ["Image", image.id],
    ["gpuenv", `${gpuenvVersion}, ${runtime.name} runtime`],
  ];
  const checks = report.checks.map(({ level, name, status, detail }) => [level, name, status, detail]);
  return [
    `## gpuenv verify: ${stack.name} on ${gpu.gfx}`,
    verdict(report, plan),
    markdownTable(["Fact", "Value"], facts),
    markdownTable(["Level", "Check", "Status", "Detail"], checks),
    ...report.checks.flatMap(({ level, name, log }) =>
      log?.trim() ? [`### Log of ${name} (${level})`, codeBlock(log)] : [],
    ),
    ...findings.flatMap(({ cause, evidence }) => [`### Finding: ${cause}`, codeBlock(evidence)]),
  ].join("\n\n");
}
