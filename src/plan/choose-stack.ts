import { findNamed } from "../base/known-name.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { stacksInOrder } from "../catalog/support.ts";
import { type Assessment, isUsable, type Requirements } from "./assess-stacks.ts";
import type { EnvironmentRequest } from "./plan.ts";
import { impossibleRefusal, ruledOutRefusal } from "./stack-refusals.ts";

/** Stacks that go first when the user named none, such as those in a lock. */
export interface Preference {
  stacks: string[];
  reason: string;
}

export function chooseStack(
  request: EnvironmentRequest,
  requirements: Requirements,
  all: Assessment[],
  catalog: Catalog,
  preference?: Preference,
): { chosen: Assessment; reason: string } {
  if (request.stack !== undefined) {
    const chosen = findNamed("stack", request.stack, all);
    if (!chosen.ruledOut) return { chosen, reason: "you asked for it" };
    if (request.force && !chosen.stack.notBuilt) return { chosen, reason: "you forced it" };
    throw ruledOutRefusal(chosen, all, requirements, catalog);
  }

  const possible = all.filter(({ ruledOut }) => !ruledOut);
  const wished = possible.filter(({ stack }) => preference?.stacks.includes(stack.name));
  const preferred = wished.find(isUsable) ?? wished[0];
  if (preferred && preference) return { chosen: preferred, reason: preference.reason };

  const chosen = possible.find(isUsable) ?? possible.find(({ obstacle }) => obstacle?.mendable || request.force);
  if (!chosen) throw impossibleRefusal(all, requirements, catalog);
  const isFirst = chosen.stack === stacksInOrder(catalog, requirements.gpu)[0];
  return {
    chosen,
    reason: isFirst ? `the first choice for ${requirements.gpu.gfx}` : "the first choice that meets the request here",
  };
}
