import { join } from "node:path";
import pLimit from "p-limit";
import type { Lock } from "../lock/lock.ts";
import type { Plan } from "../plan/plan.ts";
import { chooseLock } from "../project/choose-lock.ts";
import { lockFileName } from "../project/project.ts";
import { debianSource } from "../sources/debian/debian-source.ts";
import type { DebianPart } from "../sources/debian/locked-packages.ts";
import { newerPackages } from "../sources/debian/newer-packages.ts";
import { packageRequest } from "../sources/debian/package-request.ts";
import { pypiSuite, resolveWheels } from "../sources/pypi/pypi-source.ts";
import type { Resolving } from "../sources/source.ts";
import type { Context } from "./context.ts";
import { lockFor } from "./environment.ts";
import type { Options } from "./options.ts";
import { lockRules, planPortably } from "./planning.ts";
import { projectPlans } from "./project-locks.ts";
import type { OutdatedPackage, OutdatedResult } from "./project-results.ts";
import { resolvingWith } from "./services.ts";

/** Compares the locks in force with today's indexes. It changes none. */
export async function outdated(context: Context, options: Options<"outdated">): Promise<OutdatedResult> {
  const { project, chosenByFlags } = await lockRules(context, options);
  const plans = project
    ? (await projectPlans(context, options)).map(([plan]) => plan)
    : [await planPortably(context, options)];
  const resolving = resolvingWith(context, options);
  const found = new Map<string, OutdatedPackage>();
  for (const plan of plans) {
    // Nothing is built from it here, and a lock that is too old to be shown is one to report on.
    const choice = await chooseLock(plan, { project, chosenByFlags, frozen: options.frozen ?? false, trustLock: true });
    const lock = choice.origin === "project" && choice.lock ? choice.lock : await lockFor(context, options, plan);
    const today = await debianSource.resolve(plan, resolving, undefined, undefined);
    const packages = [
      ...(await fromDebian(plan, lock, today, resolving)),
      ...(await fromPypi(plan, lock, today, resolving, context)),
    ];
    for (const one of packages) found.set(`${one.suite} ${one.package} ${one.locked}`, one);
  }
  const file = project?.lock && !chosenByFlags ? join(project.folder, lockFileName) : null;
  return { file, packages: [...found.values()].sort((a, b) => Number(b.security) - Number(a.security)) };
}

async function fromDebian(
  plan: Plan,
  lock: Lock,
  today: DebianPart,
  { debian, allowExpired }: Resolving,
): Promise<OutdatedPackage[]> {
  const request = packageRequest(plan);
  const { suite, alsoFrom } = request;
  const { packages } = await (await debian.resolutions()).readToday({ suite, alsoFrom, sources: [] }, allowExpired);
  return newerPackages(request, lock, today, packages).map((one) => ({ ...one, advisories: [] }));
}

async function fromPypi(
  plan: Plan,
  { python }: Lock,
  today: DebianPart,
  resolving: Resolving,
  { reporter }: Context,
): Promise<OutdatedPackage[]> {
  if (!python?.wheels.length) return [];
  const fresh = await resolveWheels(plan, today, resolving);
  const limit = pLimit(6);
  const known = await Promise.all(python.wheels.map((wheel) => limit(() => resolving.pypi.advisories(wheel, today))));
  if (known.every((advisories) => !advisories))
    reporter.note("the index of Python packages publishes no advisories, so none of those is marked");
  return python.wheels.flatMap(({ name, version: locked }, index) => {
    const update = fresh.python.wheels.find((wheel) => wheel.name === name)?.version ?? null;
    const [newest, advisories] = [fresh.newest[name] ?? locked, known[index] ?? []];
    const security = advisories.length > 0;
    return newest === locked && !security
      ? []
      : { suite: pypiSuite, package: name, locked, update, newest, security, advisories };
  });
}
