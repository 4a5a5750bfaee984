import type { BuildResult, Check, Level, VerifyResult } from "../api/index.ts";
import { formatBytes } from "../base/wording.ts";
import { levelNames } from "../catalog/levels.ts";
import { formatFindings } from "./format-findings.ts";
import { type Colour, paint, paragraphs } from "./layout.ts";

const statusColours: Record<Check["status"], Colour> = { pass: "green", fail: "red", skip: "yellow" };
const shownLogLines = 12;

export function imageText({ card, profile, stack, release, image }: BuildResult): string {
  return `${card} (${profile}) on ${stack} (${release})\nimage ${image.id}, ${formatBytes(image.size)}`;
}

export function reportText(result: VerifyResult): string {
  return paragraphs(imageText(result), checksText(result.checks), result.summary, formatFindings(result.findings));
}

function checksText(checks: Check[]): string {
  const width = Math.max(...checks.map(({ name }) => name.length));
  const checkLines = ({ name, status, detail, log }: Check): string[] => [
    `  ${paint(status, statusColours[status])}  ${name.padEnd(width)}  ${detail}`,
    ...(log?.trim() ? log.trim().split("\n").slice(-shownLogLines) : []).map((line) => `        | ${line}`),
  ];
  const levelLines = (level: Level): string[] => {
    const own = checks.filter((check) => check.level === level);
    if (own.length === 0) return [];
    const device = own.find((check) => check.device)?.device;
    return [device ? `${level}: ${device}` : level, ...own.flatMap(checkLines)];
  };
  return levelNames.flatMap(levelLines).join("\n");
}
