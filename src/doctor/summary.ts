import { listOf } from "../base/wording.ts";
import type { Diagnosis, Finding } from "./finding.ts";

const moreText = "the whole output of clinfo, rocminfo and sudo dmesg | grep -iE 'amdgpu|kfd'";

/** What the diagnosis comes to, in a sentence or two that claim no more than was seen. */
export function summaryOf({ status, findings, card, programs }: Diagnosis): string {
  const errors = findings.filter(({ severity }) => severity === "error");
  switch (status) {
    case "failing":
      return errors.every(({ guess }) => guess)
        ? `Compute fails, and this does not show why for certain. For a surer answer, run gpuenv doctor on that machine, or give it ${moreText}.`
        : `Found ${errors.length === 1 ? "1 error" : `${errors.length} errors, the likeliest first`}.`;
    case "working":
      return card?.slot
        ? "Nothing on this host is known to stop the card. No kernel was run: gpuenv up does that."
        : "The text shows a driver that has taken the card, and no known failure.";
    case "unexplained":
      return `The text shows a failure that is unrecognised: no known cause fits it. Try again with ${moreText}.`;
    case "inconclusive":
      return `Read as ${listOf(programs, "and") || "a log"}, the text shows neither a known failure nor a working card. Try again with ${moreText}.`;
    case "unrecognised":
      return `The text is unrecognised, so it says nothing about the card either way. doctor reads ${moreText}, and the logs of programs that use the card.`;
    case "no-amd-gpu":
      return card
        ? "This card is older than GCN, and none of gpuenv's stacks runs on it. gpuenv list shows the cards that they do."
        : "This host has no AMD GPU on its PCI bus, so there is nothing to check. For another machine's output, use gpuenv doctor --from FILE.";
  }
}

export function describeCard({ name, gfx, slot }: NonNullable<Diagnosis["card"]>): string {
  return `${name}${gfx ? ` (${gfx})` : ""}${slot ? ` at ${slot}` : ""}`;
}

export function headingOf({ title, cause, guess }: Finding): string {
  return `${title} (${cause}${guess ? "; a guess, since other causes look the same" : ""})`;
}
