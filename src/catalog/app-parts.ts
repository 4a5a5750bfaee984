import type { AppPart, AppProfile } from "./app-profile.ts";
import type { Feature } from "./fields.ts";
import { type Api, apiNames } from "./names.ts";
import type { StackProfile } from "./stack-profile.ts";
import { apisOf, isAmong } from "./support.ts";

/** The card plays no part in this, so that one lock serves every card on a stack. */
export function partsOn({ parts }: AppProfile, stack: StackProfile): AppPart[] {
  return parts.filter(
    ({ api, stacks, suites }) =>
      (!api || apisOf(stack).includes(api)) &&
      (!stacks || isAmong(stack, stacks)) &&
      (suites?.includes(stack.suite) ?? true),
  );
}

export function apisOfParts(parts: AppPart[]): Api[] {
  return [...new Set(parts.flatMap(({ api }) => api ?? []))];
}

/** The app as it is installed on a stack: lists grow by its parts' lists, and a part's variables win. */
export function appOn(app: AppProfile, stack: StackProfile): AppProfile {
  return partsOn(app, stack).reduce(withPart, { ...app, parts: [] });
}

function withPart(
  app: AppProfile,
  { api, stacks, suites, refuses, env, setup, checks, ...lists }: AppPart,
): AppProfile {
  const joined = Object.entries(lists).map(([key, list]) => [key, [app[key as keyof typeof lists] ?? [], list].flat()]);
  return {
    ...app,
    ...Object.fromEntries(joined),
    checks: [...app.checks, ...checks.map((check) => ({ api, ...check }))],
    env: { ...app.env, ...env },
    setup: app.setup && setup ? `${app.setup}\n${setup}` : (app.setup ?? setup),
  };
}

/** The APIs that these features belong to. Only OpenCL has features that do not bear its name. */
export function apisOfFeatures(features: Feature[]): Api[] {
  return [...new Set(features.map((feature) => apiNames.find((api) => api === feature) ?? "opencl"))];
}
