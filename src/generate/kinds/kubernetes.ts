import { posix } from "node:path";
import { keyOf } from "../../base/digest.ts";
import { Refusal } from "../../base/errors.ts";
import { shellWord } from "../../base/wording.ts";
import { imageTag } from "../../plan/image-settings.ts";
import type { Plan } from "../../plan/plan.ts";
import { describePlan, localImage } from "../container/container-facts.ts";
import { givenImage } from "../container/image-flag.ts";
import type { Generated, KindInput } from "../kind.ts";
import { matrixPlans } from "../matrix-plans.ts";
import { renderTemplate } from "../render-template.ts";

// 63 characters, less what an indexed Job adds to make a pod's host name.
const maxNameLength = 57;

export async function generate(input: KindInput): Promise<Generated> {
  const { nodes = 1 } = input.flags;
  const matrix = await matrixPlans(input);
  const plans = matrix.length > 0 ? matrix : [await input.plan()];
  const jobs = plans.map((plan) => jobView(plan, givenImage(input.flags, plan), nodes));
  if (new Set(jobs.map(({ image }) => image)).size < jobs.length) {
    throw new Refusal("bad-image", "--image names one image, and each entry of the matrix has its own", {
      hint: "give the repository with no tag or digest, or choose one card with --gpu",
    });
  }
  const local = jobs.filter(({ pullPolicy }) => pullPolicy === "Never");
  return {
    files: [{ path: "jobs.yaml", bytes: await renderTemplate("kubernetes/jobs.yaml", { jobs }) }],
    warnings: local
      .slice(0, 1)
      .map(({ image }) => `with no --image, nodes must already hold images such as ${image} (gpuenv build --output)`),
    nextSteps: [
      `kubectl create --filename ${shellWord(posix.join(input.out, "jobs.yaml"))}`,
      "kubectl get pods --output wide --selector app.kubernetes.io/name=gpuenv-smoke",
    ],
  };
}

function jobView(plan: Plan, image: string | undefined, nodes: number): { image: string } & Record<string, unknown> {
  return {
    summary: `${describePlan(plan)}.`,
    name: jobName(plan),
    image: image ?? localImage(plan),
    // The tag moves with each publish.
    pullPolicy: image ? "Always" : "Never",
    pciIds: [...new Set(plan.gpu.chips.flatMap(({ pciIds, sharedPciIds }) => [...pciIds, ...sharedPciIds]))].sort(),
    nodes,
    severalNodes: nodes > 1,
  };
}

/** A DNS label. Where the tag must change to make one, a hash keeps two tags apart. */
function jobName(plan: Plan): string {
  const name = `gpuenv-smoke-${imageTag(plan)}`;
  if (name.length <= maxNameLength && /^[a-z0-9-]*[a-z0-9]$/.test(name)) return name;
  return `${name.replace(/[^a-z0-9]/g, "-").slice(0, maxNameLength - 9)}-${keyOf(name).slice(0, 8)}`;
}
