import { listOf } from "../base/wording.ts";
import { apisOfParts, appOn, partsOn } from "../catalog/app-parts.ts";
import type { AppProfile } from "../catalog/app-profile.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Feature } from "../catalog/fields.ts";
import type { GpuProfile } from "../catalog/gpu-profile.ts";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { apisOf, isAmong, selects, stacksInOrder, supportOf } from "../catalog/support.ts";
import type { HostFacts, HostGpu } from "../host/host-facts.ts";
import { type HostObstacle, hostObstacle } from "./host-obstacles.ts";

/** A request with its names looked up. */
export interface Requirements {
  gpu: GpuProfile;
  cardName: string;
  card?: HostGpu;
  needs: Feature[];
  apps: AppProfile[];
}

export interface Assessment {
  name: string;
  stack: StackProfile;
  /** Why the profiles rule the stack out, as a clause that follows its name. */
  ruledOut?: string;
  obstacle?: HostObstacle;
}

const apiTitles = { opencl: "OpenCL", vulkan: "Vulkan" };

/** Every stack, in the generation's order of preference, but with those first that have what the apps prefer. */
export function assessStacks(requirements: Requirements, catalog: Catalog, host: HostFacts): Assessment[] {
  const preferred = requirements.apps.flatMap(({ prefers }) => prefers);
  const unmet = (stack: StackProfile): number => {
    const support = supportOf(stack, requirements.gpu);
    return preferred.filter((feature) => !support.offered || !support.features.includes(feature)).length;
  };
  return stacksInOrder(catalog, requirements.gpu)
    .sort((a, b) => unmet(a) - unmet(b))
    .map((stack) => ({
      name: stack.name,
      stack,
      ruledOut: whyRuledOut(stack, requirements),
      obstacle: requirements.card && hostObstacle(stack, requirements.gpu, requirements.card, host),
    }));
}

export function isUsable({ ruledOut, obstacle }: Assessment): boolean {
  return !ruledOut && !obstacle;
}

/** It combines stacks, and one of those meets the request alone. */
export function isNeedless({ stack }: Assessment, all: Assessment[]): boolean {
  return all.some((other) => isUsable(other) && stack.combines?.includes(other.name));
}

export function whyRuledOut(stack: StackProfile, { gpu, cardName, needs, apps }: Requirements): string | undefined {
  if (stack.notBuilt) return `is not built by gpuenv: ${stack.notBuilt}`;
  const support = supportOf(stack, gpu);
  if (!support.offered && stack.combines) return `is not for ${gpu.gfx} (${cardName}): ${support.reason}`;
  if (!support.offered) return `has no ${apiTitles[stack.api]} for ${gpu.gfx} (${cardName}): ${support.reason}`;
  const lacking = (features: Feature[]): string =>
    listOf(
      features.filter((feature) => !support.features.includes(feature)),
      "or",
    );
  if (lacking(needs)) return `offers no ${lacking(needs)} on ${gpu.gfx}`;
  for (const app of apps) {
    const objection = Object.entries(app.unsuitable).find(([name]) => isAmong(stack, [name]));
    if (objection) return `does not suit ${app.name}: ${objection[1]}`;
    const parts = partsOn(app, stack);
    const refusal = parts.flatMap(({ refuses }) => refuses).find((entry) => selects(entry, gpu));
    if (refusal) return `does not suit ${app.name} on ${gpu.gfx}: ${refusal.reason}`;
    const apis = apisOfParts(parts).length > 0 ? [] : apisOfParts(app.parts);
    const missing =
      lacking(appOn(app, stack).needs) ||
      listOf(
        apis.filter((api) => !apisOf(stack).includes(api)),
        "or",
      );
    if (missing) return `offers no ${missing} on ${gpu.gfx}, which ${app.name} needs`;
    if (app.onlyOn && !isAmong(stack, app.onlyOn.stacks)) return `does not suit ${app.name}: ${app.onlyOn.reason}`;
    if (apis.length > 0) return `does not suit ${app.name}: no part of its profile is for this stack`;
  }
  return undefined;
}
