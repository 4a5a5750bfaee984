import { listOf } from "../base/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Api } from "../catalog/names.ts";
import { apisOf } from "../catalog/support.ts";
import { nearestLock } from "../lock/fit.ts";
import type { Lock } from "../lock/lock.ts";
import type { Plan } from "../plan/plan.ts";

/** An app can bring another stack, and the project's own code may need an API of the one that goes. */
export function stackChange(plan: Plan, before: Lock[], { stacks }: Catalog): string | undefined {
  const old = nearestLock(before, plan)?.lock.choice.stack;
  if (old === undefined || old === plan.stack.name) return undefined;
  const apisIn = (name: string): Api[] => stacks.filter((stack) => stack.name === name).flatMap(apisOf);
  const change = `the stack changes from ${old} to ${plan.stack.name}`;
  const lost = apisIn(old).filter((api) => !apisOf(plan.stack).includes(api));
  if (lost.length === 0) return change;
  const keeper = plan.alternatives.find(
    ({ stack, usable }) => usable && lost.every((api) => apisIn(stack).includes(api)),
  );
  const way = keeper ? `; to keep it, write stack: ${keeper.stack} in gpuenv.yaml and run gpuenv lock --update` : "";
  return `${change}, which has no ${listOf(lost, "or")}${way}`;
}
