import { Refusal } from "../../base/errors.ts";
import { listOf } from "../../base/wording.ts";
import type { Variables } from "../../catalog/fields.ts";
import { supportOf } from "../../catalog/support.ts";
import type { Plan } from "../../plan/plan.ts";
import type { NixosApp, NixosProfiles, NixosStack } from "./nixos-profiles.ts";

/** The part of a plan that NixOS can have. */
export interface CarriedPlan {
  stack: NixosStack;
  apps: NixosApp[];
  env: Variables;
  /** Asset paths. */
  patches: string[];
  hip: boolean;
  /** What the image has and the module has not, and what to do about it. */
  leftOut: string[];
}

export function carryPlan(plan: Plan, profiles: NixosProfiles): CarriedPlan {
  const stack = profiles.stacks.find(({ name }) => name === plan.stack.name);
  if (!stack) {
    const known = profiles.stacks.map(({ name }) => name);
    throw new Refusal("not-on-nixos", `no profile says which nixpkgs packages make up the stack ${plan.stack.name}`, {
      hint: `use --stack ${listOf(known, "or")}, or add nixos/stacks/${plan.stack.name}.yaml to your profiles`,
    });
  }
  const apps = profiles.apps.filter(
    ({ name, stacks }) => plan.apps.some((app) => app.name === name) && (stacks?.includes(stack.name) ?? true),
  );
  const hip = plan.features.includes("hip") && stack.hipRoot !== undefined;
  const carriedFeatures = hip ? ["hip"] : [];
  const absent = (what: string): string => `${what} is not in the module: gpuenv knows no nixpkgs package for it`;
  const leftOut = [
    ...plan.apps
      .filter(({ name }) => !apps.some((app) => app.name === name))
      .map(({ name }) => `${absent(name)} under ${stack.name}; use gpuenv run --with ${name}`),
    ...plan.addOns
      .filter(({ feature }) => !carriedFeatures.includes(feature))
      .map(({ feature }) => `${absent(feature)} under ${stack.name}; use gpuenv run --need ${feature}`),
    ...plan.packages.map(
      (name) =>
        `the Debian package ${name} is not in the module; add its nixpkgs counterpart to environment.systemPackages`,
    ),
    ...plan.stack.compile
      .filter(({ name }) => name !== stack.patchesFrom)
      .flatMap(({ patches }) => patches)
      .map((patch) => `${patch} is not in the module; set patchesFrom in nixos/stacks/${stack.name}.yaml`),
    ...apps.flatMap(({ name, advice }) => (advice ? [`${name}: ${advice}`] : [])),
  ];
  return { stack, apps, env: carriedEnv(plan, stack, apps), patches: patchesOf(plan, stack), hip, leftOut };
}

/** The plan's variables, less those of the Debian suite, of apps that stay behind, and those that suit only an image. */
function carriedEnv(plan: Plan, { omitVariables }: NixosStack, carried: NixosApp[]): Variables {
  const ofApps = plan.apps.flatMap(({ name, env }) => {
    const app = carried.find((candidate) => candidate.name === name);
    return app ? Object.entries(env).filter(([variable]) => !app.omitVariables.includes(variable)) : [];
  });
  const support = supportOf(plan.stack, plan.gpu);
  const ofStack = Object.entries({ ...plan.stack.env, ...(support.offered && support.env) });
  return Object.fromEntries([
    ...ofStack.filter(([variable]) => !omitVariables.includes(variable)),
    ...[...plan.quirks, ...plan.addOns].flatMap(({ env }) => Object.entries(env)),
    ...ofApps,
  ]);
}

function patchesOf(plan: Plan, { name, patchesFrom }: NixosStack): string[] {
  if (!patchesFrom) return [];
  const compilation = plan.stack.compile.find((candidate) => candidate.name === patchesFrom);
  if (compilation) return compilation.patches;
  throw new Refusal("invalid-profile", `the stack ${name} compiles no ${patchesFrom}, whose patches NixOS is to get`, {
    hint: `make patchesFrom in nixos/stacks/${name}.yaml agree with stacks/${name}.yaml`,
  });
}
