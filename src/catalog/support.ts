import type { Catalog } from "./catalog.ts";
import type { EmulatorProfile } from "./emulator-profile.ts";
import type { Feature, Variables } from "./fields.ts";
import type { GpuProfile } from "./gpu-profile.ts";
import { type Api, apiNames } from "./names.ts";
import type { StackProfile } from "./stack-profile.ts";

export type Support = { offered: true; features: Feature[]; env: Variables } | { offered: false; reason: string };

export interface CardSelector {
  families?: string[];
  targets?: string[];
}

export function selects({ families, targets }: CardSelector, gpu: GpuProfile): boolean {
  if (!families && !targets) return true;
  return Boolean(families?.includes(gpu.family) || targets?.includes(gpu.gfx));
}

/** Whether what a profile says of these stacks holds for this one. */
export function isAmong({ name, combines = [] }: Pick<StackProfile, "name" | "combines">, names: string[]): boolean {
  return [name, ...combines].some((own) => names.includes(own));
}

/** Its main API, then any other that it offers on some card. */
export function apisOf({ api, offers }: StackProfile): Api[] {
  const features = offers.flatMap((offer) => offer.features);
  return [api, ...apiNames.filter((other) => other !== api && features.some((name) => name.startsWith(other)))];
}

/** What the profiles say that a stack does on a generation, whatever the host. */
export function supportOf(stack: StackProfile, gpu: GpuProfile): Support {
  const refusal = stack.refuses.find((entry) => selects(entry, gpu));
  const offer = stack.offers.find((entry) => selects(entry, gpu));
  if (refusal || !offer) return { offered: false, reason: refusal?.reason ?? "it is not offered for this generation" };
  return { offered: true, features: offer.features, env: offer.env };
}

/** Every stack, in the generation's order of preference. One that combines others is larger, and comes last, by their places. */
export function stacksInOrder(catalog: Catalog, gpu: GpuProfile): StackProfile[] {
  const place = (name: string): number => (gpu.stacks.includes(name) ? gpu.stacks.indexOf(name) : gpu.stacks.length);
  const rank = ({ name, combines }: StackProfile): number =>
    combines && !gpu.stacks.includes(name)
      ? combines.reduce((sum, part) => sum + place(part), place(name) + 1)
      : place(name);
  return catalog.stacks.toSorted((a, b) => rank(a) - rank(b));
}

/** The variables that put a simulated card of this generation under the stack, where there is one. */
export function simulatedEnv(catalog: Catalog, stack: StackProfile, gpu: GpuProfile): Variables | undefined {
  const simulator = catalog.simulators.find(({ name }) => name === stack.simulator);
  const card = simulator?.cards[gpu.gfx];
  return card && { ...simulator.env, ...card };
}

/** The emulator for a stack on a generation, with the variables that switch it on; else why there is none. */
export type Emulation = { emulator: EmulatorProfile; env: Variables } | { emulator?: never; gap: string };

export function emulationOf(catalog: Catalog, stack: StackProfile, gpu: GpuProfile): Emulation {
  const simulated = simulatedEnv(catalog, stack, gpu);
  if (!simulated)
    return { gap: `the emulator stands behind a simulated card, and ${stack.name} has none for ${gpu.gfx}` };
  const emulator = catalog.emulators.findLast(({ simulators }) => Object.hasOwn(simulators, stack.simulator ?? ""));
  if (!emulator) return { gap: `the emulator cannot stand behind the simulator ${stack.simulator}` };
  const refusal = emulator.refuses.find((entry) => selects(entry, gpu));
  if (refusal) return { gap: `the emulator lacks ${gpu.gfx}: ${refusal.reason}` };
  const quirk = emulator.quirks.find((entry) => selects(entry, gpu) && isAmong(stack, entry.stacks));
  return { emulator, env: { ...simulated, ...emulator.simulators[stack.simulator ?? ""], ...quirk?.env } };
}
