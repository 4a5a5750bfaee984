import { lstatSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../base/errors.ts";
import { writeAtomically } from "../base/write-atomically.ts";
import { makePlan } from "../plan/make-plan.ts";
import { projectFileName, requestFrom } from "../project/project.ts";
import { starterFile } from "../project/starter-file.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import { announce, chosenIn, rememberedPreference } from "./planning.ts";
import type { InitResult } from "./results.ts";

export async function init(context: Context, options: Options<"init">): Promise<InitResult> {
  const file = join(context.settings.cwd, projectFileName);
  if (!options.overwrite && lstatSync(file, { throwIfNoEntry: false })) {
    throw new Refusal("file-exists", `${file} already exists`, { hint: "edit it, or pass --overwrite to start anew" });
  }
  const request = requestFrom([options], options.force);
  const preference = await rememberedPreference(context, request);
  const plan = announce(context, makePlan(request, await context.catalog(), await context.host(), preference));
  await writeAtomically(file, starterFile(plan, request, options.runtime), context.scope.signal);
  return { file, ...chosenIn(plan) };
}
