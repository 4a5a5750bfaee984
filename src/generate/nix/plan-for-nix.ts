import { Refusal } from "../../base/errors.ts";
import type { Plan } from "../../plan/plan.ts";
import type { KindInput } from "../kind.ts";

const inNixpkgs = "the module's withApps and services have nixpkgs' own builds of some such apps (docs/nixos.md)";

/** An app that no image can hold may still be in nixpkgs. */
export async function planForNix({ plan }: KindInput): Promise<Plan> {
  try {
    return await plan();
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "app-not-installable")) throw error;
    throw new Refusal(error.code, error.message, { hint: `${error.hint}. Or generate without it: ${inNixpkgs}` });
  }
}
