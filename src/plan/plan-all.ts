import { GpuenvError, Refusal } from "../base/errors.ts";
import { findNamed } from "../base/known-name.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { type HostFacts, noHost } from "../host/host-facts.ts";
import { chooseCard } from "./choose-card.ts";
import { makePlan } from "./make-plan.ts";
import type { EnvironmentRequest, Plan } from "./plan.ts";
import { supportByCard } from "./support-table.ts";

/**
 * Every card and stack that meets the request, and has some level of evidence: any other could never pass. A stack that
 * combines others is left out where one of those will do.
 */
export function planAll(
  request: EnvironmentRequest,
  only: { gpu?: string; stack?: string },
  catalog: Catalog,
  host: HostFacts = noHost,
): Plan[] {
  const onlyGpu = only.gpu && chooseCard(only.gpu, catalog, host).gpu.gfx;
  const onlyStack = only.stack && findNamed("stack", only.stack, catalog.stacks).name;
  const planUnlessRuledOut = (gpu: string, stack: string): Plan[] => {
    try {
      return [makePlan({ ...request, gpu, stack }, catalog, noHost)];
    } catch (error) {
      if (error instanceof GpuenvError && error.code === "stack-ruled-out") return [];
      throw error;
    }
  };
  const plans = supportByCard(catalog)
    .flatMap(({ gfx, stacks }) => stacks.map((support) => ({ gfx, ...support })))
    .filter(({ gfx, stack, evidence }) => evidence && gfx === (onlyGpu || gfx) && stack === (onlyStack || stack))
    .flatMap(({ gfx, stack }) => planUnlessRuledOut(gfx, stack))
    .filter(({ stack, worthTrying }) => onlyStack || !stack.combines?.some((part) => worthTrying.includes(part)));
  if (plans.length > 0) return plans;
  throw nothingToPublish("card and stack");
}

export function nothingToPublish(what: string): Refusal {
  const hint = "gpuenv list shows what works with what; --gpu with --stack publishes one image";
  return new Refusal("nothing-to-publish", `no ${what} meets these flags`, { hint });
}
