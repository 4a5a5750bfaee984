import { GpuenvError } from "../base/errors.ts";
import { listOf } from "../base/wording.ts";
import { fullSlot } from "../catalog/cards/identify-pci.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { HostFacts } from "../host/host-facts.ts";
import { cardsByPreference, chooseCard } from "./choose-card.ts";
import type { Preference } from "./choose-stack.ts";
import { makePlan } from "./make-plan.ts";
import type { EnvironmentRequest } from "./plan.ts";

/**
 * For a request whose card is not in this host: the same request for a card that is, where one can meet it, and a
 * sentence that says so or why not. `locked` are the only stacks that will do.
 */
export function withOtherCard(
  request: EnvironmentRequest,
  catalog: Catalog,
  host: HostFacts,
  locked?: Preference,
): { request?: EnvironmentRequest; said: string } | undefined {
  const cards = cardsByPreference(host);
  if (request.gpu === undefined || cards.length === 0) return undefined;
  const slot = fullSlot(request.gpu.trim());
  const named = slot ? undefined : chooseCard(request.gpu, catalog, host);
  if (named?.card || cards.some((card) => card.slot === slot)) return undefined;

  const absent = `this host has no ${named?.cardName ?? `AMD card at ${slot}`}, which the project names`;
  const reasons: string[] = [];
  for (const { name, slot, profile } of cards) {
    try {
      const { stack } = makePlan({ ...request, gpu: slot, force: false }, catalog, host, locked);
      if (request.stack !== undefined || !locked || locked.stacks.includes(stack.name))
        return { request: { ...request, gpu: slot }, said: `${absent}; using its ${name} (${profile.gfx}) at ${slot}` };
      reasons.push(`its ${name} takes ${stack.name}, and the lock holds ${listOf(locked.stacks, "and")}`);
    } catch (error) {
      if (!(error instanceof GpuenvError)) throw error;
      reasons.push(`its ${name} cannot take that card's place: ${error.message}`);
    }
  }
  return { said: `${absent}, and ${reasons.join("; ")}` };
}
