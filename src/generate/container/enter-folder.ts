import { shellWord } from "../../base/wording.ts";

/** The next steps that lead into the output folder: none where the user is there already. */
export function stepsToEnter(out: string): string[] {
  return out === "." ? [] : [`cd ${shellWord(out)}`];
}
