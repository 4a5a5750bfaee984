import { Refusal } from "../base/errors.ts";
import { imageTag } from "../plan/image-settings.ts";
import type { Plan } from "../plan/plan.ts";
import { projectFileName } from "../project/project.ts";
import type { KindInput } from "./kind.ts";

/** A plan for each image of the matrix. There are none with no matrix, or where `--gpu` takes its place, as in publish. */
export async function matrixPlans({ flags, project, plan }: KindInput): Promise<Plan[]> {
  const { gpu, stack } = flags;
  const matrix = gpu === undefined && (await project())?.file.matrix;
  if (!matrix || matrix.length === 0) return [];
  if (stack !== undefined) {
    throw new Refusal("usage", `the matrix in ${projectFileName} chooses the stacks here, and --stack cannot`, {
      hint: "leave out --stack, or add --gpu for one card in place of the matrix",
    });
  }
  const plans = await Promise.all(matrix.map((entry) => plan(entry)));
  return [...new Map(plans.map((each) => [imageTag(each), each])).values()];
}
