import type { Catalog } from "../catalog/catalog.ts";
import type { HostFacts } from "../host/host-facts.ts";
import type { Plan } from "../plan/plan.ts";
import { diagnose } from "./diagnose.ts";
import { distributionOf, hostSituation } from "./examine-host.ts";
import type { Finding } from "./finding.ts";
import { surveyMachine } from "./host/survey-host.ts";
import { loadKnowledge } from "./knowledge.ts";
import { Observations } from "./observations.ts";
import type { Situation } from "./situation.ts";
import { shortLines } from "./text/short-lines.ts";

export interface FailedEnvironment {
  catalog: Catalog;
  profilesFolder: string;
  sysroot: string;
  host: HostFacts;
  plan: Plan;
  /** What the failed checks printed. */
  log: string;
}

/** Why one of gpuenv's own environments failed its checks. The host's ICD files and variables have no part in that. */
export async function explainFailure(failure: FailedEnvironment): Promise<Finding[]> {
  const { catalog, profilesFolder, sysroot, host, plan, log } = failure;
  const loaded = await loadKnowledge(catalog, profilesFolder);
  const knowledge = { ...loaded, causes: loaded.causes.filter(({ outsideOnly }) => !outsideOnly) };
  const survey = plan.card && surveyMachine(sysroot, host, plan.card);
  const situation: Situation = survey
    ? hostSituation(survey, `${log}\n${survey.kernelLog}`, knowledge, plan.stack)
    : {
        seen: new Observations(shortLines(log), knowledge),
        card: { name: plan.cardName, profile: plan.gpu, integrated: false },
        distribution: distributionOf(host, knowledge),
        onHost: false,
        kfdMatters: plan.stack.needsKfd,
      };
  // With no card, no kernel or device file took part, and so nothing can be guessed about them.
  return diagnose({ ...situation, failedStack: plan.stack.name, ranByUser: true }, knowledge).filter(
    ({ cause, severity, guess }) =>
      severity !== "info" &&
      (survey !== undefined || !guess) &&
      (plan.stack.needsKfd || severity === "error" || knowledge.causes.find(({ id }) => id === cause)?.about !== "kfd"),
  );
}
