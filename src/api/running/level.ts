import { Refusal } from "../../base/errors.ts";
import { listOf } from "../../base/wording.ts";
import { type Level, levels, standIns } from "../../catalog/levels.ts";
import type { HostFacts } from "../../host/host-facts.ts";
import type { Plan } from "../../plan/plan.ts";
import { type CardAccess, cardAccess } from "../../runtime/devices.ts";

/** The devices and variables for `--on`. Without it a command gets the card, if there is one, and never a stand-in. */
export function accessAt(level: Level | undefined, plan: Plan, host: HostFacts): CardAccess & { warning?: string } {
  const { card, cardName, stack, levelEnv } = plan;
  const offers = standIns.filter((other) => levelEnv[other]).map((other) => `--on ${other} ${levels[other].offer}`);
  const instead = listOf(offers.reverse(), "and") || "this environment runs kernels on the card alone";

  if (level && !levels[level].usesCard) {
    const env = levelEnv[level];
    if (!env) {
      const lacking = `no ${levels[level].takes} for ${plan.gpu.gfx} (${cardName})`;
      throw new Refusal("level-unavailable", `--on ${level}: the ${stack.name} stack has ${lacking}`, {
        hint: `${instead}; gpuenv list shows the other stacks`,
      });
    }
    const warning = `the ${cardName} is ${level}: kernels compile but never run, so results are not real`;
    return { devices: [], env, warning: levels[level].executes ? undefined : warning };
  }

  if (card) return cardAccess(plan, host);
  if (level) {
    throw new Refusal("no-card", `--on hardware: this host has no ${cardName}`, {
      hint: `gpuenv detect lists its cards; ${instead}`,
    });
  }
  return { devices: [], env: {}, warning: `this host has no ${cardName}, so the command gets no GPU; ${instead}` };
}
