import type * as z from "zod";
import { listOf } from "../base/wording.ts";
import { type AppProfile, appProfile } from "./app-profile.ts";
import { type GpuProfile, gpuProfile } from "./gpu-profile.ts";
import { type LibraryProfile, libraryProfile } from "./library-profile.ts";
import { type StackProfile, stackProfile } from "./stack-profile.ts";

// The profiles' schemas, refined so that a name that leads nowhere is refused with its file, line and field.

type Named = { name: string }[];
type Check = (name: string | undefined, ...path: (string | number)[]) => void;

export function stackAmong(suites: Named, simulators: Named): z.ZodType<StackProfile> {
  return stackProfile.superRefine(({ suite, alsoFrom, simulator }, context) => {
    checker("suite", suites, context)(suite, "suite");
    checker("suite", suites, context)(alsoFrom, "alsoFrom");
    checker("simulator", simulators, context)(simulator, "simulator");
  });
}

export function appAmong(stacks: Named, suites: Named): z.ZodType<AppProfile> {
  return appProfile.superRefine(({ unsuitable, onlyOn, parts }, context) => {
    const check = checker("stack", stacks, context);
    for (const [index, name] of (onlyOn?.stacks ?? []).entries()) check(name, "onlyOn", "stacks", index);
    for (const name of Object.keys(unsuitable)) check(name, "unsuitable", name);
    for (const [index, part] of parts.entries()) {
      for (const name of part.stacks ?? []) check(name, "parts", index, "stacks");
      for (const name of part.suites ?? []) checker("suite", suites, context)(name, "parts", index, "suites");
    }
  });
}

export function libraryAmong(stacks: Named): z.ZodType<LibraryProfile> {
  return libraryProfile.superRefine(({ cautions }, context) => {
    for (const [index, caution] of cautions.entries()) {
      for (const name of caution.stacks ?? []) checker("stack", stacks, context)(name, "cautions", index, "stacks");
    }
  });
}

export function gpuAmong(stacks: Named): z.ZodType<GpuProfile> {
  return gpuProfile.superRefine((gpu, context) => {
    const check = checker("stack", stacks, context);
    for (const [index, name] of gpu.stacks.entries()) check(name, "stacks", index);
    for (const key of ["quirks", "badKernels"] as const) {
      for (const [index, entry] of gpu[key].entries()) {
        for (const name of entry.stacks ?? []) check(name, key, index, "stacks");
      }
    }
  });
}

function checker(kind: string, known: Named, context: z.RefinementCtx): Check {
  const names = known.map(({ name }) => name);
  return (name, ...path) => {
    if (name === undefined || names.includes(name)) return;
    const message = `there is no ${kind} "${name}"; there are ${listOf(names, "and")}`;
    context.addIssue({ code: "custom", path, input: name, message });
  };
}
