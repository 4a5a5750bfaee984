import { Refusal } from "../base/errors.ts";
import { listOf } from "../base/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { stacksInOrder } from "../catalog/support.ts";
import { type Assessment, isNeedless, isUsable, type Requirements, whyRuledOut } from "./assess-stacks.ts";

const stackFlags = (stacks: StackProfile[]): string =>
  listOf(
    stacks.map(({ name }) => `--stack ${name}`),
    "or",
  );

export function ruledOutRefusal(
  { stack, ruledOut }: Assessment,
  all: Assessment[],
  requirements: Requirements,
  catalog: Catalog,
): Refusal {
  const usable = all
    .filter((other) => isUsable(other) && !isNeedless(other, all))
    .map((assessment) => assessment.stack);
  const forcing = stack.notBuilt ? "" : `; --force tries ${stack.name} all the same`;
  return new Refusal("stack-ruled-out", `${stack.name} (${stack.release}) ${ruledOut}`, {
    hint:
      usable.length > 0 ? `use ${stackFlags(usable)}${forcing}` : impossibleRefusal(all, requirements, catalog).message,
  });
}

/** No stack meets all the requirements: says which part is in the way, and what would work. */
export function impossibleRefusal(all: Assessment[], requirements: Requirements, catalog: Catalog): Refusal {
  const card = `${requirements.gpu.title} (${requirements.gpu.gfx}, ${requirements.cardName})`;
  const blocked = all.filter(({ ruledOut }) => !ruledOut);
  const parts = partsOf(requirements);
  const wanted = listOf(
    parts.map(({ name }) => name),
    "and",
  );
  if (blocked[0]) {
    const names = blocked.map(({ stack }) => stack.name);
    const message = `${wanted || "compute"} on ${card} takes ${listOf(names, "or")}, but ${blocked[0].obstacle?.reason}`;
    return new Refusal("host-unsuitable", message, {
      hint: `gpuenv doctor says what would mend it; --stack ${names[0]} builds it all the same`,
    });
  }

  const stacksFor = (part: Requirements): StackProfile[] =>
    stacksInOrder(catalog, part.gpu).filter((stack) => !whyRuledOut(stack, part));
  const hopeless = parts.find(({ alone }) => stacksFor(alone).length === 0);
  if (!hopeless && parts.length > 0) {
    const each = parts.map(({ name, alone }) => {
      const suited = stacksFor(alone);
      const names = suited
        .filter(({ combines }) => !suited.some((part) => combines?.includes(part.name)))
        .map((stack) => stack.name);
      return `${name} takes ${listOf(names, "or")}`;
    });
    return new Refusal("impossible-request", `no one stack serves ${wanted} on ${card}: ${each.join("; ")}`, {
      hint: "an image holds one stack, so make an environment for each",
    });
  }

  const { name, alone } = hopeless ?? { name: "compute", alone: requirements };
  const newerFirst = [...catalog.gpus.slice(catalog.gpus.indexOf(requirements.gpu)), ...catalog.gpus.toReversed()];
  const other = newerFirst.find((gpu) => stacksFor({ ...alone, gpu }).length > 0);
  const [stack] = other ? stacksFor({ ...alone, gpu: other }) : [];
  const elsewhere =
    other && stack ? `; a ${other.example} (${other.gfx}) has it under ${stack.title ?? stack.name}` : "";
  return new Refusal("impossible-request", `no Linux stack that we know offers ${name} on ${card}${elsewhere}`, {
    hint: `leave ${name} out; gpuenv list --gpu ${requirements.gpu.gfx} shows what each stack offers on this card`,
  });
}

function partsOf(requirements: Requirements): { name: string; alone: Requirements }[] {
  return [
    ...requirements.needs.map((need) => ({ name: need, alone: { ...requirements, needs: [need], apps: [] } })),
    ...requirements.apps.map((app) => ({ name: app.name, alone: { ...requirements, needs: [], apps: [app] } })),
  ];
}
