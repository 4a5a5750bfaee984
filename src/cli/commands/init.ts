import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { announce, rememberedPreference } from "../../api/planning.ts";
import { Refusal } from "../../base/errors.ts";
import { writeAtomically } from "../../base/write-atomically.ts";
import { makePlan } from "../../plan/make-plan.ts";
import { projectFileName, requestFrom } from "../../project/project.ts";
import { starterFile } from "../../project/starter-file.ts";
import type { Outcome } from "../command.ts";
import { addEnvironmentFlags, environmentFlags } from "../flags.ts";
import { invokedAs } from "../next-steps.ts";

const initFlags = environmentFlags.extend({ overwrite: z.boolean().default(false) });

export const examples = ["gpuenv init", "gpuenv init --gpu rx580 --with pyopencl --package git"];

export function declare(command: Command): void {
  addEnvironmentFlags(command);
  command.option("--overwrite", `replace an existing ${projectFileName}`);
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const parsed = initFlags.parse(flags);
  const file = join(context.cwd, projectFileName);
  if (!parsed.overwrite && lstatSync(file, { throwIfNoEntry: false })) {
    throw new Refusal("file-exists", `${file} already exists`, { hint: "edit it, or pass --overwrite to start anew" });
  }
  const request = requestFrom([parsed], parsed.force);
  const preference = await rememberedPreference(context, request);
  const plan = announce(context, makePlan(request, await context.catalog(), await context.host(), preference));
  await writeAtomically(file, starterFile(plan, request, parsed.runtime));
  const gpuenv = invokedAs(context);
  return {
    text: `wrote ${projectFileName} for the ${plan.cardName} on ${plan.stack.name}\nNext: ${gpuenv} lock && ${gpuenv} up`,
    json: { file, profile: plan.gpu.gfx, stack: plan.stack.name },
  };
}
