import * as z from "zod";
import { Refusal } from "../base/errors.ts";
import { imageTag } from "../build/assemble-image.ts";
import type { Plan } from "../plan/plan.ts";
import { projectFileName } from "../project/project.ts";
import type { KindInput } from "./kind.ts";

const cardFlags = z.object({ gpu: z.string().optional(), stack: z.string().optional() });

/** A plan for each image of the matrix. There are none with no matrix, or where `--gpu` takes its place, as in publish. */
export async function matrixPlans({ flags, project, matrix }: KindInput): Promise<Plan[]> {
  const { gpu, stack } = cardFlags.parse(flags);
  if (gpu !== undefined || !(await project())?.file.matrix?.length) return [];
  if (stack !== undefined) {
    throw new Refusal("usage", `the matrix in ${projectFileName} chooses the stacks here, and --stack cannot`, {
      hint: "leave out --stack, or add --gpu for one card in place of the matrix",
    });
  }
  return [...new Map((await matrix()).map((plan) => [imageTag(plan), plan])).values()];
}
