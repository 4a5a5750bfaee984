import { Refusal } from "../base/errors.ts";
import { findNamed } from "../base/known-name.ts";
import { appOn } from "../catalog/app-parts.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Feature, Variables } from "../catalog/fields.ts";
import { featureNames, packageNamePattern } from "../catalog/names.ts";
import { apisOf, emulationOf, isAmong, simulatedEnv, supportOf } from "../catalog/support.ts";
import type { HostFacts } from "../host/host-facts.ts";
import { type Assessment, assessStacks, isNeedless, isUsable, type Requirements } from "./assess-stacks.ts";
import { chooseApps } from "./choose-apps.ts";
import { chooseCard } from "./choose-card.ts";
import { chooseStack, type Preference } from "./choose-stack.ts";
import { hostWarnings } from "./host-obstacles.ts";
import { emulatedEnv } from "./image-settings.ts";
import type { Alternative, EnvironmentRequest, Plan } from "./plan.ts";

export function makePlan(
  request: EnvironmentRequest,
  catalog: Catalog,
  host: HostFacts,
  preference?: Preference,
): Plan {
  const { gpu, cardName, card, notes } = chooseCard(request.gpu, catalog, host);
  const needs = [...new Set(request.needs.map((need) => findNamed("feature", need, featureNames)))];
  const requirements: Requirements = {
    gpu,
    cardName,
    card,
    needs,
    apps: chooseApps(request.apps, catalog, gpu, cardName),
  };
  const assessments = assessStacks(requirements, catalog, host);
  const { chosen, reason } = chooseStack(request, requirements, assessments, catalog, preference);

  const { stack } = chosen;
  const apps = requirements.apps.map((app) => appOn(app, stack));
  const support = supportOf(stack, gpu);
  const offer: { features: Feature[]; env: Variables } = support.offered ? support : { features: [], env: {} };
  const wanted = [...needs, ...apps.flatMap((app) => app.needs)];
  const addOns = stack.addOns.filter(({ feature }) => wanted.includes(feature));
  const leftOut = stack.addOns.filter((addOn) => !addOns.includes(addOn)).map(({ feature }) => feature);
  const quirks = gpu.quirks.filter(
    (quirk) => (!quirk.stacks || isAmong(stack, quirk.stacks)) && quirk.needs.every((need) => wanted.includes(need)),
  );
  const suite = findNamed("suite", stack.suite, catalog.suites);
  const emulation = emulationOf(catalog, stack, gpu);
  const substitute = assessments.find(
    (other) => isUsable(other) && apisOf(stack).every((api) => api === "hip" || apisOf(other.stack).includes(api)),
  );

  return {
    gpu,
    cardName,
    card,
    stack,
    suite,
    simulator: catalog.simulators.find(({ name }) => name === stack.simulator),
    emulation,
    reason,
    forced: chosen.ruledOut !== undefined,
    features: featureNames.filter(
      (feature) => (offer.features.includes(feature) || wanted.includes(feature)) && !leftOut.includes(feature),
    ),
    addOns,
    apps,
    packages: checkedPackages(request.packages),
    pip: [...new Set(request.pip)].sort(),
    quirks,
    target: quirks.find(({ runsAs }) => runsAs)?.runsAs ?? gpu.gfx,
    env: mergedEnv([suite, stack, offer, ...quirks, ...addOns, ...apps]),
    levelEnv: {
      emulated: emulation.emulator && emulatedEnv(emulation.env),
      simulated: simulatedEnv(catalog, stack, gpu),
      cpu: stack.cpuEnv,
    },
    alternatives: assessments.filter((other) => other !== chosen).map(asAlternative),
    worthTrying: assessments
      .filter((other) => other !== chosen && isUsable(other) && !isNeedless(other, assessments))
      .map(({ name }) => name),
    notes,
    warnings: [
      ...(chosen.ruledOut ? [`forced: ${stack.name} ${chosen.ruledOut}`] : []),
      ...(card ? hostWarnings(stack, gpu, card, host) : []),
      ...(chosen.obstacle && substitute ? [`--stack ${substitute.name} can use the card on this host as it is`] : []),
    ],
  };
}

function mergedEnv(parts: { env: Variables }[]): Variables {
  return Object.fromEntries(parts.flatMap(({ env }) => Object.entries(env)));
}

function checkedPackages(typed: string[]): string[] {
  const wrong = typed.find((name) => !packageNamePattern.test(name));
  if (wrong === undefined) return [...new Set(typed)].sort();
  throw new Refusal("invalid-package", `${JSON.stringify(wrong)} is not a Debian package name`, {
    hint: "names have lower-case letters, digits and + . - and no version; the lock chooses the version",
  });
}

function asAlternative(assessment: Assessment): Alternative {
  const { stack, ruledOut, obstacle } = assessment;
  return { stack: stack.name, usable: isUsable(assessment), reason: ruledOut ?? obstacle?.reason ?? stack.summary };
}
