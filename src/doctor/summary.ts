import { listOf } from "../base/wording.ts";
import type { Diagnosis, Finding } from "./finding.ts";

const moreText = "the whole output of clinfo, rocminfo and sudo dmesg | grep -iE 'amdgpu|kfd'";

/** What the diagnosis comes to, in a sentence or two that claim no more than was seen. */
export function summaryOf({ status, findings, card, programs, command }: Diagnosis): string {
  const errors = findings.filter(({ severity }) => severity === "error");
  switch (status) {
    case "failing": {
      const guesses = findings.filter(({ guess }) => guess);
      const causes = listOf(
        guesses.map(({ cause }) => cause),
        "or",
      );
      return errors.every(({ guess }) => guess)
        ? `Compute fails, and this does not show why for certain: it may be ${causes}. To find out, run on that machine: ${guesses[0]?.check}`
        : `Found ${errors.length === 1 ? "1 error" : `${errors.length} errors, the likeliest first`}.`;
    }
    case "working":
      if (command) return "The command has reached the card, and shows no known failure.";
      return card?.slot
        ? "Nothing on this host is known to stop the card. No kernel was run: gpuenv up does that."
        : "The text shows a driver that has taken the card, and no known failure.";
    case "unexplained":
      return command
        ? `The command shows a failure that is unrecognised (its exit status is ${command.status}): no known cause fits it. Next, paste its output into gpuenv doctor --from - together with ${moreText}.`
        : `The text shows a failure that is unrecognised: no known cause fits it. Next, paste the program's whole output together with ${moreText}; or run it as gpuenv doctor -- COMMAND.`;
    case "inconclusive":
      if (command)
        return `The command ${command.interrupted ? "was interrupted" : "ended well"}, and its output shows neither a known failure nor that it used the card.`;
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
