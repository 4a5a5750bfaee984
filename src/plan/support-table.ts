import type { Catalog } from "../catalog/catalog.ts";
import type { Feature } from "../catalog/fields.ts";
import type { GpuProfile } from "../catalog/gpu-profile.ts";
import type { Level } from "../catalog/levels.ts";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { emulationOf, simulatedEnv, stacksInOrder, supportOf } from "../catalog/support.ts";
import { whyRuledOut } from "./assess-stacks.ts";
import { installableApps } from "./choose-apps.ts";

export interface StackSupport {
  stack: string;
  usable: boolean;
  reason?: string;
  features: Feature[];
  /** The highest level at which the checks pass. */
  evidence: Level | null;
  apps: string[];
}

export interface CardSupport {
  gfx: string;
  title: string;
  example: string;
  products: string[];
  defaultStack: string | null;
  stacks: StackSupport[];
}

/** What works with what, by the profiles alone. */
export function supportByCard(catalog: Catalog): CardSupport[] {
  return catalog.gpus.map((gpu) => {
    const stacks = stacksInOrder(catalog, gpu).map((stack) => stackSupport(catalog, gpu, stack));
    const { gfx, title, example, chips } = gpu;
    const products = [...new Set(chips.flatMap((chip) => chip.products))];
    return { gfx, title, example, products, defaultStack: stacks.find(({ usable }) => usable)?.stack ?? null, stacks };
  });
}

function stackSupport(catalog: Catalog, gpu: GpuProfile, stack: StackProfile): StackSupport {
  const requirements = { gpu, cardName: gpu.example, needs: [], apps: [] };
  const reason = whyRuledOut(stack, requirements);
  const support = supportOf(stack, gpu);
  if (reason || !support.offered)
    return { stack: stack.name, usable: false, reason, features: [], evidence: null, apps: [] };
  const apps = installableApps(catalog, gpu)
    .filter((app) => !whyRuledOut(stack, { ...requirements, apps: [app] }))
    .map(({ name }) => name);
  return {
    stack: stack.name,
    usable: true,
    features: support.features,
    evidence: evidenceOf(catalog, gpu, stack),
    apps,
  };
}

function evidenceOf(catalog: Catalog, gpu: GpuProfile, stack: StackProfile): Level | null {
  if (stack.hardwareReports.some(({ target }) => target === gpu.gfx)) return "hardware";
  const { emulator } = emulationOf(catalog, stack, gpu);
  if (emulator?.passed[stack.name]?.includes(gpu.gfx)) return "emulated";
  if (simulatedEnv(catalog, stack, gpu)) return "simulated";
  return stack.cpuEnv ? "cpu" : null;
}

export function evidenceLabel({ stacks }: CardSupport, stackName: string): string {
  const support = stacks.find(({ stack }) => stack === stackName);
  return support?.usable ? (support.evidence ?? "offered") : "no";
}
