import { Refusal } from "../../base/errors.ts";
import { listOf } from "../../base/wording.ts";
import { isEmulated, type Level, levels, standIns } from "../../catalog/levels.ts";
import type { Plan } from "../../plan/plan.ts";

/** Refuses an `--on` that cannot be had, and gives the warning for one that may surprise. */
export function checkLevel(level: Level | undefined, plan: Plan): string | undefined {
  const { card, cardName, stack, levelEnv } = plan;
  const offers = standIns.filter((other) => levelEnv[other]).map((other) => `--on ${other} ${levels[other].offer}`);
  const instead = listOf(offers, "and") || "this environment runs kernels on the card alone";

  if (level && !levels[level].usesCard) {
    if (!levelEnv[level]) {
      const { emulation } = plan;
      const lacking = `the ${stack.name} stack has no ${levels[level].takes} for ${plan.gpu.gfx} (${cardName})`;
      throw new Refusal(
        "level-unavailable",
        `--on ${level}: ${isEmulated(level) && !emulation.emulator ? emulation.gap : lacking}`,
        {
          hint: `${instead}; gpuenv list shows the other stacks`,
        },
      );
    }
    const warning = `the ${cardName} is ${level}: kernels compile but never run, so results are not real`;
    return levels[level].executes ? undefined : warning;
  }

  if (card) return undefined;
  if (level) {
    throw new Refusal("no-card", `--on hardware: this host has no ${cardName}`, {
      hint: `gpuenv detect lists its cards; ${instead}`,
    });
  }
  return `this host has no ${cardName}, so the command gets no GPU; ${instead}`;
}
