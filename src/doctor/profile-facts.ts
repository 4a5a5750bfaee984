import type { Catalog } from "../catalog/catalog.ts";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { supportOf } from "../catalog/support.ts";
import { isOlderKernel } from "../host/kernel-release.ts";
import type { Card } from "./card.ts";
import type { Fact } from "./fact.ts";
import type { Observations } from "./observations.ts";

/** What follows from holding the kernel's release and HSA_OVERRIDE_GFX_VERSION against the profiles. */
export function profileFacts(
  seen: Observations,
  card: Card | undefined,
  catalog: Catalog,
  stack?: StackProfile,
): Fact[] {
  const tooOld = stack ? [kernelBelowStack(seen, stack) ?? []].flat() : apisOutOfReach(seen, card, catalog);
  return [...badKernel(seen, card), ...tooOld, ...overrides(seen, card)];
}

export function kernelBelowStack(seen: Observations, { name, leastKernel }: StackProfile): Fact | undefined {
  const [sighting] = seen.find({ fact: "kernel" });
  const release = sighting?.values?.kernel;
  if (!release || !leastKernel || !isOlderKernel(release, leastKernel.release)) return undefined;
  // amdgpu-dkms and Red Hat's kernels have a later driver than their number says.
  if (seen.has({ fact: "out-of-tree-amdgpu" }) || /\.el\d/.test(sighting.evidence)) return undefined;
  const evidence = `${sighting.evidence}\n(the stack ${name} needs Linux ${leastKernel.release} or later)`;
  return { name: "kernel-below-stack", evidence, values: { leastKernel: leastKernel.release } };
}

/** One fact for each stack that is too new for the kernel, unless another serves the card with the same API. */
function apisOutOfReach(seen: Observations, card: Card | undefined, { stacks }: Catalog): Fact[] {
  const profile = card?.profile;
  const offered = stacks.filter((stack) => profile && !stack.notBuilt && supportOf(stack, profile).offered);
  const served = offered.filter((stack) => !kernelBelowStack(seen, stack)).map(({ api }) => api);
  return offered
    .filter(({ api }) => !served.includes(api))
    .flatMap((stack) => kernelBelowStack(seen, stack) ?? [])
    .map((fact) => ({ ...fact, name: "kernel-below-api" }));
}

function badKernel(seen: Observations, card: Card | undefined): Fact[] {
  const [sighting] = seen.find({ fact: "kernel" });
  const release = sighting?.values?.kernel;
  if (!release) return [];
  const isBad = card?.profile?.badKernels.some(
    ({ from, below }) => !isOlderKernel(release, from) && isOlderKernel(release, below),
  );
  return isBad ? [{ name: "bad-kernel", evidence: sighting.evidence }] : [];
}

function overrides(seen: Observations, card: Card | undefined): Fact[] {
  return seen.find({ fact: "override" }).flatMap(({ evidence, values }): Fact[] => {
    const [, major, minor, stepping] = /^(\d{1,2})\.(\d{1,2})\.(\d{1,2})\.?$/.exec(values?.version ?? "") ?? [];
    if (!major) return [{ name: "override-malformed", evidence }];
    const hex = (digits?: string): string => Number(digits).toString(16);
    return card ? passesFor(card, `gfx${Number(major)}${hex(minor)}${hex(stepping)}`, evidence) : [];
  });
}

/** A card that is made to report `target`. Its own target, and one that its profile calls sound, give no fact. */
export function passesFor({ name, profile }: Card, target: string, evidence: string): Fact[] {
  if (!profile || profile.gfx === target || profile.quirks.some(({ runsAs }) => runsAs === target)) return [];
  // The last two digits of a target are its minor version and stepping.
  const sameMajor = profile.gfx.slice(0, -2) === target.slice(0, -2);
  return [
    {
      name: sameMajor ? "passes-for-relative" : "passes-for-foreign",
      evidence: `${evidence}\n(${name} is ${profile.gfx}, not ${target})`,
    },
  ];
}
