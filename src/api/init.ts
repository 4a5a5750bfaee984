import { lstatSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../base/errors.ts";
import { writeAtomically } from "../base/write-atomically.ts";
import { noHost } from "../host/host-facts.ts";
import { makePlan } from "../plan/make-plan.ts";
import { projectFileName, projectFilesIn, requestFrom } from "../project/project.ts";
import { starterFile } from "../project/starter-file.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import { announce, chosenIn, rememberedPreference } from "./planning.ts";
import type { InitResult } from "./results.ts";

export async function init(context: Context, options: Options<"init">): Promise<InitResult> {
  const { cwd } = context.settings;
  const [file = join(cwd, projectFileName)] = projectFilesIn(cwd);
  if (!options.overwrite && lstatSync(file, { throwIfNoEntry: false })) {
    throw new Refusal("file-exists", `${file} already exists`, { hint: "edit it, or pass --overwrite to start anew" });
  }
  const request = requestFrom([options], options.force);
  const preference = await rememberedPreference(context, request);
  const catalog = await context.catalog();
  const plan = announce(context, makePlan(request, catalog, await context.host(), preference));
  // Where this host cannot run the card's usual stack, a lock must not hold that one.
  const usual = makePlan({ ...request, gpu: plan.gpu.gfx }, catalog, noHost).stack.name;
  const stack = request.stack !== undefined || plan.stack.name !== usual ? plan.stack.name : undefined;
  await writeAtomically(file, starterFile(plan, { ...request, stack }, options.runtime), context.scope.signal);
  return { file, ...chosenIn(plan) };
}
