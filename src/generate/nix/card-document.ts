import type { Variables } from "../../catalog/fields.ts";
import { supportOf } from "../../catalog/support.ts";
import { smokeEnv } from "../../plan/image-settings.ts";
import type { Plan } from "../../plan/plan.ts";
import type { CarriedPlan, CarriedStack } from "./carry-plan.ts";
import { Commented, type NixSet, nixDocument } from "./nix-document.ts";
import type { NixosStack } from "./nixos-profiles.ts";

/** What the profiles say of one generation. `notice` says who wrote the file. */
export function cardDocument(notice: string, plan: Plan, { chosen, stacks, leftOut }: CarriedPlan): string {
  const { gpu } = plan;
  const { GPUENV_GFX, GPUENV_PCI_IDS, GPUENV_CHIPS } = smokeEnv(plan);
  const card = {
    title: gpu.title,
    gfx: gpu.gfx,
    stack: plan.stack.name,
    chosen: new Commented(["What is on, unless the configuration sets `stacks`, `hip` or `withApps`."], chosen),
    hasVulkan: stacks.some((each) => each.plan.stack.api === "vulkan"),
    kernelParams: new Commented(gpu.kernelParameters.length > 0 ? [whyKernelParameters] : [], gpu.kernelParameters),
    smokeVariables: new Commented(["What gpuenv-smoke looks for."], { GPUENV_GFX, GPUENV_PCI_IDS, GPUENV_CHIPS }),
    stacks: Object.fromEntries(stacks.map((stack) => [stack.mapping.name, offerOf(stack)])),
  };
  const forced = plan.forced ? ["gpuenv's profiles rule this stack out for this card; --force chose it."] : [];
  return nixDocument(`${notice}: what gpuenv's profiles say of this card.`, card, [...forced, ...leftOut]);
}

const whyKernelParameters =
  "The kernel may give this generation to the radeon driver, which no stack can use. " +
  "amdgpu may not drive the card's analog outputs.";

function offerOf({ mapping, plan, hipPlan }: CarriedStack): Commented {
  const { gpu, stack } = plan;
  const needsAtomics = gpu.needsPcieAtomics && stack.needsKfd;
  const comments = [
    ...(needsAtomics ? ["The card needs a slot with PCIe atomics, or the kernel leaves it out of /dev/kfd."] : []),
    ...(hipPlan ?? plan).quirks
      .filter(({ env }) => Object.keys(env).length === 0)
      .flatMap(({ summary, source }) => [summary, source]),
  ];
  return new Commented(comments, {
    ...settingsOf(plan, mapping),
    // A NixOS system has none of the image's simulators.
    cpuVariables: (mapping.hasCpuLevel && plan.levelEnv.cpu) || {},
    badKernels: gpu.badKernels
      .filter(({ stacks }) => stacks.includes(stack.name))
      .map(({ from, below, reason, source }) => ({ from, below, reason, source })),
    withHip: hipPlan && settingsOf(hipPlan, mapping),
  });
}

/** The plan's variables here are less those of the Debian suite, of the apps, and those that suit only an image. */
function settingsOf({ gpu, stack, addOns, quirks, features, target }: Plan, mapping: NixosStack): NixSet {
  const support = supportOf(stack, gpu);
  const ofIntegrated = gpu.chips.some(({ integrated }) => integrated) && mapping.integratedVariables;
  const ofStack = Object.entries({ ...stack.env, ...(support.offered && support.env), ...ofIntegrated })
    .filter(([name]) => !mapping.omitVariables.includes(name))
    .map(([name, value]) => ({
      comments: [new Map(Object.entries(mapping.variableNotes)).get(name) ?? `For ${stack.name}.`],
      env: { [name]: value },
    }));
  return {
    target,
    features,
    variables: grouped([...ofStack, ...addOns.map(({ feature, env }) => ({ comments: [`For ${feature}.`], env }))]),
    quirkVariables: grouped(quirks.map(({ summary, source, env }) => ({ comments: [summary, source], env }))),
  };
}

/** Each variable stands once, under the comments of the last group that sets it. */
function grouped(groups: { comments: string[]; env: Variables }[]): NixSet {
  return Object.fromEntries(
    groups.flatMap(({ comments, env }, position) =>
      Object.entries(env)
        .filter(([name]) => !groups.slice(position + 1).some((later) => Object.hasOwn(later.env, name)))
        .map(([name, value], index) => [name, new Commented(index === 0 ? comments : [], value)]),
    ),
  );
}
