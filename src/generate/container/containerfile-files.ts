import { gpuenvVersion, shippedPath } from "../../base/installation.ts";
import { aptSources } from "../../build/apt-sources.ts";
import { imageEnv } from "../../build/assemble-image.ts";
import { readAssets } from "../../catalog/assets.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Lock } from "../../lock/lock.ts";
import type { Plan } from "../../plan/plan.ts";
import type { GeneratedFile } from "../kind.ts";
import { renderTemplate } from "../render-template.ts";
import { describePlan, devicesOf, localImage } from "./container-facts.ts";
import { containerfileEscapes } from "./containerfile-syntax.ts";
import { contextFolder, stagesOf } from "./stages.ts";

/** A Containerfile for the plan's image, and everything that it copies. */
export async function containerfileFiles(plan: Plan, lock: Lock, catalog: Catalog): Promise<GeneratedFile[]> {
  const stages = stagesOf(plan, lock);
  const scripts = readAssets({ assetFolders: [shippedPath("templates", "containerfile")] }, ["scripts"]);
  const assets = readAssets(
    catalog,
    stages.flatMap((stage) => stage.assets),
  );
  const context = new Map<string, string | Buffer>([
    ...scripts.map(({ path, content }) => [path, content] as const),
    ...assets.map(({ path, content }) => [`assets/${path}`, content] as const),
    ...stages.flatMap(({ texts }) => texts),
    ["debian.sources", aptSources(lock.suite, lock.date)],
  ]);
  const view = {
    summary: `${describePlan(plan)}, from the packages that gpuenv's own image has.`,
    tag: localImage(plan),
    devices: devicesOf(plan),
    suite: plan.suite.name,
    dates: [...new Set([lock.stackDate, lock.date])].join(" "),
    stages: stages.map((stage) => stage.view),
    icd: plan.stack.icd,
    // The copy inherits no settings, so they are written for both stages.
    endings: [{ flat: false }, { flat: true }],
    env: Object.entries(imageEnv(plan)).map(([name, value]) => ({ name, value })),
    reasons: plan.quirks.filter(({ env }) => Object.keys(env).length > 0).map(({ summary }) => summary),
    version: gpuenvVersion,
    gfx: plan.gpu.gfx,
    stack: plan.stack.name,
  };
  return [
    { path: "Containerfile", bytes: await renderTemplate("containerfile/Containerfile", view, containerfileEscapes) },
    // The folder may be a whole project, which the engine need not be sent.
    { path: "Containerfile.dockerignore", bytes: `*\n!${contextFolder}\n` },
    ...[...context].map(([path, bytes]) => ({ path: `${contextFolder}/${path}`, bytes })),
  ];
}
