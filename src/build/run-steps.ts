import pLimit from "p-limit";
import { withLittleGarbage } from "../base/garbage.ts";
import type { SuiteProfile } from "../catalog/suite-profile.ts";
import type { Layer } from "../oci/image.ts";
import type { DebianPart, LockedPackage } from "../sources/debian/locked-packages.ts";
import type { BuildServices } from "./build-image.ts";
import { startDownloads } from "./downloads.ts";
import { PlainPackages } from "./plain-packages.ts";
import { maySurvivePruning, neededToRun } from "./prune-rules.ts";
import { runCompile, runInstall, type StepServices } from "./run-step.ts";
import { findResult, recordResult } from "./step-results.ts";
import type { CompileStep, InstallStep, Step } from "./steps.ts";

/** Gives each step's tar. Downloading, decompressing and the steps that do not depend on one another all overlap. */
export async function runSteps(
  steps: Step[],
  suite: SuiteProfile,
  lock: DebianPart,
  services: BuildServices,
): Promise<Layer[]> {
  const { store, runtime, tools } = services;
  const results = new Map<string, Promise<Layer>>();
  const pending: Step[] = [];
  const survey = async (step: Step): Promise<void> => {
    const found = await findResult(store, step);
    if (found) return void results.set(step.key, Promise.resolve(found));
    if (step.kind === "install") for (const compile of step.compiled) await survey(compile);
    pending.push(step);
  };
  for (const step of steps) await survey(step);
  if (pending.length === 0) return Promise.all(steps.flatMap(({ key }) => results.get(key) ?? []));

  await runtime.prepare();
  await tools.fetch("common", suite.name);
  if (runtime.name === "proot") await tools.fetch("proot", suite.name);
  const downloads = startDownloads(
    [...pending.flatMap(packagesOf), ...pending.flatMap(sourcesOf)],
    lock.date,
    services,
  );
  const plain = new PlainPackages(store, downloads.pathOf, tools.decoder());
  const [limit, unprepared] = [pLimit(1), new Set(pending)];
  const inTurn = (step: Step, prepare: () => Promise<void>): Promise<void> =>
    limit(async () => {
      await prepare();
      unprepared.delete(step);
      const needed = new Set([...unprepared].flatMap(packagesOf).map(({ sha256 }) => sha256));
      await plain.forget(packagesOf(step).filter(({ sha256 }) => !needed.has(sha256)));
    });
  const stepServices: StepServices = {
    ...services,
    downloads,
    plain,
    neededToRun: neededToRun(suite),
    inTurn,
  };

  const resultOf = (step: Step): Promise<Layer> => {
    const result = results.get(step.key) ?? perform(step);
    results.set(step.key, result);
    return result;
  };
  const perform = (step: Step): Promise<Layer> => (step.kind === "compile" ? compile(step) : install(step));
  const compile = async (step: CompileStep): Promise<Layer> => {
    await Promise.all(step.packages.map((item) => plain.fileOf(item)));
    return once(step, services, () => runCompile(step, stepServices));
  };
  const install = async (step: InstallStep): Promise<Layer> => {
    const loans = step.mayLend ? plain.newLoans() : undefined;
    const isWanted = maySurvivePruning(step.rules);
    const parts = Promise.all([
      Promise.all(step.below.map(resultOf)),
      Promise.all(step.compiled.map(resultOf)),
      ...step.packages.map(downloads.pathOf),
    ]);
    const debs = new Map(
      step.packages.map((item) => [item, plain.fileForDpkg(item, { isWanted, lend: loans?.from(item) })]),
    );
    const layer = parts.then(([below, compiled]) =>
      once(step, services, () => runInstall(step, { below, compiled, debs, loans }, stepServices)),
    );
    await Promise.all([layer, ...debs.values(), ...step.fakeroot.map((item) => plain.fileOf(item))]);
    return layer;
  };

  const [layers] = await withLittleGarbage(Promise.all([Promise.all(steps.map(resultOf)), downloads.done]));
  plain.discard();
  return layers;
}

/** Another gpuenv may be at the same step for another image. */
function once(step: Step, { store, reporter }: BuildServices, run: () => Promise<Layer>): Promise<Layer> {
  const runUnlessDone = async (): Promise<Layer> => {
    const layer = (await findResult(store, step)) ?? (await run());
    await recordResult(store, step, layer);
    return layer;
  };
  return store.exclusively(`${store.root} step ${step.key}`, runUnlessDone, () =>
    reporter.note(`waiting for another gpuenv that is ${step.doing}`),
  );
}

function packagesOf(step: Step): LockedPackage[] {
  return [...step.packages, ...(step.kind === "install" ? step.fakeroot : [])];
}

function sourcesOf(step: Step): CompileStep["sources"] {
  return step.kind === "compile" ? step.sources : [];
}
