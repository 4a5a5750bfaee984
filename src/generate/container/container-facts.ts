import { listOf, shellWord } from "../../base/wording.ts";
import { imageTag } from "../../plan/image-settings.ts";
import type { Plan } from "../../plan/plan.ts";

/** Names the generation and not the card, so that two cards with one image get the same files. */
export function describePlan({ gpu, stack, addOns, apps, packages }: Plan): string {
  const extras = [...addOns.map(({ feature }) => feature), ...apps.map(({ name }) => name), ...packages];
  const base = `${stack.name} (${stack.release}) for ${gpu.gfx} (${gpu.title})`;
  return extras.length > 0 ? `${base} with ${listOf(extras, "and")}` : base;
}

/** The whole of /dev/dri, since the number of a render node differs between hosts. */
export function devicesOf({ stack }: Plan): string[] {
  return stack.needsKfd ? ["/dev/dri", "/dev/kfd"] : ["/dev/dri"];
}

/** Debian fixes the number of `video`. That of `render` differs between hosts, so this one is only a default. */
export const deviceGroups = { video: 44, render: 992 };

/** A name that no registry is asked for. */
export function localImage(plan: Plan): string {
  return `localhost/gpuenv:${imageTag(plan)}`;
}

/** The next steps that lead into the output folder: none where the user is there already. */
export function stepsToEnter(out: string): string[] {
  return out === "." ? [] : [`cd ${shellWord(out)}`];
}
