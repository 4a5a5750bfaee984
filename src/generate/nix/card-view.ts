import type { Variables } from "../../catalog/fields.ts";
import { smokeEnv } from "../../plan/image-settings.ts";
import type { Plan } from "../../plan/plan.ts";
import type { CarriedPlan } from "./carry-plan.ts";

interface Variable {
  name: string;
  value: string;
}

interface VariableGroup {
  comments: string[];
  variables: Variable[];
}

const listed = (env: Variables): Variable[] => Object.entries(env).map(([name, value]) => ({ name, value }));

/** What card.nix is rendered from. */
export function cardView(plan: Plan, carried: CarriedPlan): object {
  const { gpu, stack, target } = plan;
  const quirksWithNoVariables = plan.quirks.filter(({ env }) => Object.keys(env).length === 0);
  return {
    card: { title: gpu.title, gfx: gpu.gfx, stack: stack.name, target },
    variableGroups: variableGroups(plan, carried),
    smokeVariables: listed(smokeVariables(plan, carried)),
    kernelParameters: gpu.kernelParameters,
    badKernels: gpu.badKernels.filter(({ stacks }) => stacks.includes(stack.name)),
    remarks: [
      ...(plan.forced ? [["gpuenv's profiles rule this stack out for this card; --force chose it."]] : []),
      ...(gpu.needsPcieAtomics && stack.needsKfd
        ? [["The card needs a slot with PCIe atomics: without them the kernel leaves it out of /dev/kfd."]]
        : []),
      ...quirksWithNoVariables.map(({ summary, source }) => [summary, source]),
      ...carried.leftOut.map((remark) => [remark]),
    ],
  };
}

/** Each variable stands once, under the comment of the last part of the plan that sets it. */
function variableGroups(plan: Plan, { env, stack, apps }: CarriedPlan): VariableGroup[] {
  const origins = [
    ...plan.quirks.map(({ summary, source, env }) => ({ comments: [summary, source], env })),
    ...plan.apps
      .filter(({ name }) => apps.some((app) => app.name === name))
      .map(({ name, env }) => ({ comments: [`For ${name}.`], env })),
  ];
  const originOf = ({ name, value }: Variable): object | undefined =>
    origins.findLast((origin) => origin.env[name] === value);
  const notes = new Map(Object.entries(stack.variableNotes));
  const variables = listed(env);
  return [
    ...variables
      .filter((variable) => !originOf(variable))
      .map((variable) => ({ comments: [notes.get(variable.name) ?? `For ${stack.name}.`], variables: [variable] })),
    ...origins
      .filter((origin) => Object.keys(origin.env).length > 0)
      .map((origin) => ({ ...origin, variables: variables.filter((variable) => originOf(variable) === origin) })),
  ];
}

/** A NixOS system has none of the image's simulators. */
function smokeVariables(plan: Plan, { stack, hip }: CarriedPlan): Variables {
  return smokeEnv({
    ...plan,
    features: plan.features.filter((feature) => feature !== "hip" || hip),
    levelEnv: { cpu: stack.hasCpuLevel ? plan.levelEnv.cpu : undefined },
  });
}
