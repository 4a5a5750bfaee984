import { Refusal } from "../base/errors.ts";
import { nearNames } from "../base/near-names.ts";
import { listOf } from "../base/wording.ts";
import type { AppProfile } from "../catalog/app-profile.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { GpuProfile } from "../catalog/gpu-profile.ts";
import { selects } from "../catalog/support.ts";

type Outlook = NonNullable<AppProfile["notInstalled"]>[number];

export function chooseApps(typed: string[], catalog: Catalog, gpu: GpuProfile, cardName: string): AppProfile[] {
  const apps = [...new Set(typed.map((name) => findApp(name, catalog)))];
  const absent = apps.find((app) => !isInstallable(app, gpu));
  if (absent) throw notInstalledRefusal(absent, gpu, cardName);
  return apps.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** On this generation, or with none named, on any. */
export function isInstallable({ notInstalled, installedOn }: AppProfile, gpu?: GpuProfile): boolean {
  return !notInstalled || (installedOn !== undefined && (!gpu || selects(installedOn, gpu)));
}

export function installableApps({ apps }: Catalog, gpu?: GpuProfile): AppProfile[] {
  return apps.filter((app) => isInstallable(app, gpu));
}

/** What is true on this generation of an app that gpuenv does not install. */
export function outlookOf(app: AppProfile, gpu: GpuProfile): Outlook | undefined {
  return isInstallable(app, gpu) ? undefined : app.notInstalled?.find((entry) => selects(entry, gpu));
}

const simplify = (name: string): string => name.toLowerCase().replace(/[\s._-]/g, "");

export function appNamed(typed: string, { apps }: Catalog): AppProfile | undefined {
  const isTyped = (name: string): boolean => simplify(name) === simplify(typed);
  return (
    apps.find(({ name }) => name === typed) ??
    apps.find(({ name }) => isTyped(name)) ??
    apps.find(({ aliases }) => aliases.some(isTyped))
  );
}

function findApp(typed: string, catalog: Catalog): AppProfile {
  const { apps } = catalog;
  const found = appNamed(typed, catalog);
  if (found) return found;

  const namesOf = (some: AppProfile[]): string[] => some.map(({ name }) => name);
  const near = nearNames(typed, namesOf(apps), simplify);
  const others = `the apps are ${listOf(namesOf(installableApps(catalog)), "and")}; --package adds any Debian package`;
  throw new Refusal("unknown-app", `there is no app named ${JSON.stringify(typed)}`, {
    hint: near.length > 0 ? `did you mean ${listOf(near, "or")}?` : others,
  });
}

function notInstalledRefusal(app: AppProfile, gpu: GpuProfile, cardName: string): Refusal {
  const outlook = outlookOf(app, gpu);
  const source = outlook?.source ? ` (${outlook.source})` : "";
  const fact = outlook ? `. On the ${cardName} (${gpu.gfx}): ${outlook.fact}${source}` : "";
  const extent = app.installedOn ? "for this card" : "yet";
  return new Refusal("app-not-installable", `gpuenv cannot install ${app.name} ${extent}${fact}`, {
    hint: outlook?.nearest ?? `gpuenv list --gpu ${gpu.gfx} shows the apps that it can install for this card`,
  });
}
