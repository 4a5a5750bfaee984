import { posix } from "node:path";
import { shippedPath } from "../../base/installation.ts";
import { layerSteps } from "../../build/steps.ts";
import { readAssets } from "../../catalog/assets.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Lock } from "../../lock/lock.ts";
import { fileTime, sourceDateEpoch } from "../../oci/file-time.ts";
import { imageEnv } from "../../plan/image-settings.ts";
import type { Plan } from "../../plan/plan.ts";
import type { GeneratedFile } from "../kind.ts";
import { renderTemplate } from "../render-template.ts";
import { describePlan, devicesOf, localImage } from "./container-facts.ts";
import { containerfileEscapes } from "./containerfile-syntax.ts";
import { stagesOf, stepFiles } from "./stages.ts";

/** Holds all that the Containerfile copies. */
const contextFolder = "gpuenv-build";

/** A Containerfile for the plan's image, and everything that it copies. */
export async function containerfileFiles(plan: Plan, lock: Lock, catalog: Catalog): Promise<GeneratedFile[]> {
  const steps = layerSteps(plan, lock, catalog);
  const scripts = [
    ...readAssets({ assetFolders: [shippedPath("images", "builder")] }, ["compile.sh", "install.sh"]),
    ...readAssets({ assetFolders: [shippedPath("templates", "containerfile")] }, ["scripts"]),
  ].map(({ path, content }) => [`scripts/${posix.basename(path)}`, content] as const);
  const view = {
    summary: `${describePlan(plan)}, from the packages that gpuenv's own image has.`,
    tag: localImage(plan),
    devices: devicesOf(plan),
    suite: plan.suite.name,
    dates: [...new Set([lock.stackDate, lock.date])].join(" "),
    ...stagesOf(steps, lock),
    sourceDateEpoch,
    fileTime,
    // The copy inherits no settings, so they are written for both stages.
    endings: [{ flat: false }, { flat: true }],
    env: Object.entries(imageEnv(plan)).map(([name, value]) => ({ name, value })),
    reasons: plan.quirks.filter(({ env }) => Object.keys(env).length > 0).map(({ summary }) => summary),
    gfx: plan.gpu.gfx,
    stack: plan.stack.name,
  };
  return [
    { path: "Containerfile", bytes: await renderTemplate("containerfile/Containerfile", view, containerfileEscapes) },
    // The folder may be a whole project, which the engine need not be sent.
    { path: "Containerfile.dockerignore", bytes: `*\n!${contextFolder}\n` },
    ...[...scripts, ...stepFiles(steps, lock)].map(([path, bytes]) => ({ path: `${contextFolder}/${path}`, bytes })),
  ];
}
