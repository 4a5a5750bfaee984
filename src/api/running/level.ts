import { Refusal } from "../../base/errors.ts";
import { listOf } from "../../base/wording.ts";
import type { Level } from "../../catalog/fields.ts";
import type { HostFacts } from "../../host/host-facts.ts";
import type { Plan } from "../../plan/plan.ts";
import { type CardAccess, cardAccess } from "../../runtime/devices.ts";

/** The devices and variables for `--on`. Without it a command gets the card, if there is one, and never a stand-in. */
export function accessAt(level: Level | undefined, plan: Plan, host: HostFacts): CardAccess & { warning?: string } {
  const { card, cardName, stack, levelEnv } = plan;
  const standIns = [
    ...(levelEnv.cpu ? ["--on cpu runs kernels on the processor"] : []),
    ...(levelEnv.simulated ? ["--on simulated only compiles kernels, for a simulated card"] : []),
  ];
  const instead = standIns.length > 0 ? listOf(standIns, "and") : "this environment runs kernels on the card alone";

  if (level === "simulated" || level === "cpu") {
    const env = levelEnv[level];
    if (!env) {
      const lacking = level === "cpu" ? "no CPU driver" : `no simulator for ${plan.gpu.gfx} (${cardName})`;
      throw new Refusal("level-unavailable", `--on ${level}: the ${stack.name} stack has ${lacking}`, {
        hint: `${instead}; gpuenv list shows the other stacks`,
      });
    }
    const warning = `the ${cardName} is simulated: kernels compile but never run, so results are not real`;
    return { devices: [], env, ...(level === "simulated" && { warning }) };
  }

  if (card) return cardAccess(plan, host);
  if (level === "hardware") {
    throw new Refusal("no-card", `--on hardware: this host has no ${cardName}`, {
      hint: `gpuenv detect lists its cards; ${instead}`,
    });
  }
  return { devices: [], env: {}, warning: `this host has no ${cardName}, so the command gets no GPU; ${instead}` };
}
