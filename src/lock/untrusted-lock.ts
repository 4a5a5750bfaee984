import { Refusal } from "../base/errors.ts";

export function untrustedLock(path: string, problem: string, lines: string[], more: string[] = []): Refusal {
  const shown = lines.length > 8 ? [...lines.slice(0, 6), `and ${lines.length - 6} more`] : lines;
  const message = [`${path} ${problem}:`, ...shown.map((line) => `  ${line}`), ...more].join("\n");
  return new Refusal("untrusted-lock", message, {
    hint: "gpuenv lock --update --keep-versions writes it anew from Debian's signed index; --trust-lock uses it as it is, if you trust whoever wrote it",
  });
}
