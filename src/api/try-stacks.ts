import { GpuenvError } from "../base/errors.ts";
import type { Reporter } from "../base/reporter.ts";
import type { HostFacts } from "../host/host-facts.ts";
import { closedNodes, hostObstacle } from "../plan/host-obstacles.ts";
import type { Plan } from "../plan/plan.ts";
import { failedOnHardware, hungOrWasReset } from "../verify/grade.ts";
import type { Report } from "../verify/report.ts";

export interface Attempt {
  plan: Plan;
  report: Report;
}

const hostTrouble =
  /permission denied|operation not permitted|resource busy|out of (device |host )?memory|cannot allocate memory/i;

/** Whether a failure says something of the stack. One that the host caused ends when the host is mended. */
export function isStacksFault({ plan: { stack, gpu, card }, report }: Attempt, host: HostFacts): boolean {
  if (!card || hostObstacle(stack, gpu, card, host) || closedNodes(stack, card, host).length > 0) return false;
  const failures = failedOnHardware(report);
  return failures.length > 0 && !failures.some(({ detail, log }) => hostTrouble.test(`${detail}\n${log}`));
}

/**
 * Goes through the plan's usable alternatives until one passes on the card. It stops after a hang or a reset, and does
 * not start where no stack could pass. Gives every attempt, `first` included.
 */
export async function tryOtherStacks<Tried extends Attempt>(
  first: Tried,
  attempt: (stack: string) => Promise<Tried>,
  reporter: Reporter,
): Promise<Tried[]> {
  const attempts = [first];
  const { card, worthTrying } = first.plan;
  if (!card || first.report.ok) return attempts;
  if (!card.driver || !card.renderNode?.accessible) {
    reporter.note("no other stack is tried: none can reach the card until this host's problem is mended");
    return attempts;
  }

  let last = first;
  for (const stack of worthTrying) {
    if (last.report.ok) break;
    if (hungOrWasReset(last.report)) {
      reporter.warn(
        `the card hung or was reset under ${last.plan.stack.name}, so no other stack is tried; reboot, then name one with --stack`,
      );
      break;
    }
    const [failure] = failedOnHardware(last.report);
    reporter.warn(`${last.plan.stack.name} failed on the card (${failure?.name}: ${failure?.detail}); trying ${stack}`);
    try {
      last = await attempt(stack);
      attempts.push(last);
    } catch (error) {
      if (!(error instanceof GpuenvError)) throw error;
      reporter.warn(`${stack} could not be tried: ${error.message}`);
    }
  }
  return attempts;
}
