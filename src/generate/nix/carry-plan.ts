import { Refusal } from "../../base/errors.ts";
import { listOf } from "../../base/wording.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { isAmong, selects, stacksInOrder, supportOf } from "../../catalog/support.ts";
import { noHost } from "../../host/host-facts.ts";
import { makePlan } from "../../plan/make-plan.ts";
import type { Plan } from "../../plan/plan.ts";
import { type AppBuild, buildsOf, type NixosProfiles, type NixosStack } from "./nixos-profiles.ts";

/** One stack that a card can have on NixOS. */
export interface CarriedStack {
  mapping: NixosStack;
  plan: Plan;
  /** The same with HIP, where the stack has that. */
  hipPlan?: Plan;
  /** Asset paths. */
  patches: string[];
}

/** The part of a plan that NixOS can have. */
export interface CarriedPlan {
  /** Those that are on, unless the configuration chooses others. */
  chosen: { stacks: string[]; hip: boolean; apps: string[] };
  /** What the configuration can choose from. */
  stacks: CarriedStack[];
  /** What the image has and the module has not, and what to do about it. */
  leftOut: string[];
}

/** Beside the plan's own stack a module offers `all` others, or only `vulkan`, which every system has anyway. */
export function carryPlan(
  plan: Plan,
  catalog: Catalog,
  profiles: NixosProfiles,
  alsoOffered: "vulkan" | "all" = "vulkan",
): CarriedPlan {
  const isMapped = (stack: string): boolean => profiles.stacks.some(({ name }) => name === stack);
  const parts = plan.stack.combines ?? [];
  const names = isMapped(plan.stack.name) || parts.length === 0 ? [plan.stack.name] : parts;
  const chosen = names.map((name) => carryStack(name, plan, catalog, profiles));
  const others = stacksInOrder(catalog, plan.gpu).filter(
    (stack) => isMapped(stack.name) && !names.includes(stack.name) && supportOf(stack, plan.gpu).offered,
  );
  const hasVulkan = chosen.some((each) => each.plan.stack.api === "vulkan");
  const vulkan = hasVulkan ? [] : others.filter(({ api }) => api === "vulkan").slice(0, 1);
  const offered = (alsoOffered === "all" ? others : vulkan).map(({ name }) =>
    carryStack(name, plan, catalog, profiles),
  );

  const apps = plan.apps.map(({ name }) => ({ name, ...carryApp(name, plan, profiles) }));
  const wantsHip = plan.features.includes("hip") || apps.some(({ build }) => build?.hip || build?.rocmLibraries);
  const hip = wantsHip && chosen.some(({ hipPlan }) => hipPlan);
  return {
    chosen: { stacks: names, hip, apps: apps.filter(({ build }) => build).map(({ name }) => name) },
    stacks: [...chosen, ...offered],
    leftOut: [...apps.flatMap(({ remark }) => remark ?? []), ...leftBehind(plan, chosen, hip)],
  };
}

function carryStack(name: string, given: Plan, catalog: Catalog, profiles: NixosProfiles): CarriedStack {
  const mapping = profiles.stacks.find((stack) => stack.name === name);
  if (!mapping) {
    const known = profiles.stacks.map((stack) => stack.name);
    throw new Refusal("not-on-nixos", `no profile says which nixpkgs packages make up the stack ${name}`, {
      hint: `use --stack ${listOf(known, "or")}, or add nixos/stacks/${name}.yaml to your profiles`,
    });
  }
  const planned = (hip: boolean): Plan => {
    if (given.stack.name === name && given.features.includes("hip") === hip) return given;
    const request = { gpu: given.gpu.gfx, stack: name, apps: [], needs: hip ? ["hip"] : [], packages: [], force: true };
    return makePlan(request, catalog, noHost);
  };
  const plan = planned(false);
  const support = supportOf(plan.stack, plan.gpu);
  const offersHip = [
    ...(support.offered ? support.features : []),
    ...(given.stack.name === name ? given.features : []),
  ];
  const hipPlan = mapping.hipRoot && offersHip.includes("hip") ? planned(true) : undefined;
  return { mapping, plan, hipPlan, patches: patchesOf(plan, mapping) };
}

function carryApp(name: string, { gpu, stack }: Plan, profiles: NixosProfiles): { build?: AppBuild; remark?: string } {
  const app = profiles.apps.find((candidate) => candidate.name === name);
  const build =
    app && buildsOf(app).find((each) => selects(each, gpu) && (!each.stacks || isAmong(stack, each.stacks)));
  if (!app || !build) {
    const why = app?.absent ?? `gpuenv knows no nixpkgs package for it under ${stack.name}`;
    return { remark: `${name} is not in the module: ${why}; use gpuenv run --with ${name}` };
  }
  return { build, remark: app.advice && `${name}: ${app.advice}` };
}

function leftBehind({ addOns, packages, pip, stack }: Plan, chosen: CarriedStack[], hip: boolean): string[] {
  const carriedPatches = chosen.flatMap(({ patches }) => patches);
  return [
    ...addOns
      .filter(({ feature }) => !(hip && feature === "hip"))
      .map(
        ({ feature }) =>
          `${feature} is not in the module: gpuenv knows no nixpkgs package for it under ${stack.name}; ` +
          `use gpuenv run --need ${feature}`,
      ),
    ...packages.map(
      (name) =>
        `the Debian package ${name} is not in the module; add its nixpkgs counterpart to environment.systemPackages`,
    ),
    ...pip.map(
      (name) =>
        `the Python package ${name} is not in the module; add its nixpkgs counterpart with python3.withPackages`,
    ),
    ...stack.compile
      .flatMap(({ patches }) => patches)
      .filter((patch) => !carriedPatches.includes(patch))
      .map((patch) => `${patch} is not in the module; set patchesFrom in nixos/stacks/${stack.name}.yaml`),
  ];
}

function patchesOf(plan: Plan, { name, patchesFrom }: NixosStack): string[] {
  if (!patchesFrom) return [];
  const compilation = plan.stack.compile.find((candidate) => candidate.name === patchesFrom);
  if (compilation) return compilation.patches;
  throw new Refusal("invalid-profile", `the stack ${name} compiles no ${patchesFrom}, whose patches NixOS is to get`, {
    hint: `make patchesFrom in nixos/stacks/${name}.yaml agree with stacks/${name}.yaml`,
  });
}
