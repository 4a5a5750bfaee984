import { Option } from "commander";
import { Refusal } from "../base/errors.ts";
import { listOf } from "../base/wording.ts";
import { kindSummaries, loadKind } from "../generate/kind-table.ts";

export interface KindOption {
  option: Option;
  /** The kinds that take it. */
  kinds: string[];
}

/** The flags that kinds declare. They all go on the one command, so that they may stand before the kind too. */
export async function kindFlagOptions(): Promise<KindOption[]> {
  const kinds = Object.keys(kindSummaries);
  const modules = await Promise.all(kinds.map(async (kind) => ({ kind, module: await loadKind(kind) })));
  const declared = modules.flatMap(({ kind, module }) => (module.flags ?? []).map((flag) => ({ ...flag, kind })));
  return [...new Set(declared.map(({ syntax }) => syntax))].map((syntax) => {
    const uses = declared.filter((flag) => flag.syntax === syntax);
    const kindsSaying = (text: string): string[] =>
      uses.filter((use) => use.description === text).map((use) => use.kind);
    const help = [...new Set(uses.map((use) => use.description))].map(
      (text) => `${kindsSaying(text).join(", ")}: ${text}`,
    );
    return { option: new Option(syntax, help.join("; ")), kinds: uses.map((use) => use.kind) };
  });
}

export function refuseForeignFlags(kind: string, flags: Record<string, unknown>, options: KindOption[]): void {
  // Commander gives a --no-… flag the value true until it is used.
  const isGiven = (option: Option): boolean => flags[option.attributeName()] !== (option.negate ? true : undefined);
  const foreign = options.find(({ option, kinds }) => isGiven(option) && !kinds.includes(kind));
  if (!foreign) return;
  throw new Refusal("usage", `generate ${kind} does not take ${foreign.option.long}`, {
    hint: `that flag is for ${listOf(foreign.kinds, "and")}`,
  });
}
