import { pypiSuite } from "../sources/pypi/pypi-source.ts";
import type { Choice, VersionChange } from "./choice.ts";
import { type Lock, sources } from "./lock.ts";

export function versionChanges(before: Lock[], after: Lock[]): VersionChange[] {
  const [from, to] = [versionsIn(before), versionsIn(after)];
  return [...new Set([...from.keys(), ...to.keys()])].sort().flatMap((key) => {
    const [suite = "", name = ""] = key.split("/");
    const change = { suite, package: name, from: from.get(key) ?? null, to: to.get(key) ?? null };
    return change.from === change.to ? [] : [change];
  });
}

function versionsIn(locks: Lock[]): Map<string, string> {
  const packages = locks.flatMap((lock) => sources.flatMap((source) => source.packagesIn(lock)));
  return new Map(packages.map(({ suite, name, version }) => [`${suite}/${name}`, version]));
}

export function describeChanges(changes: VersionChange[], hasHeadings = true): string {
  const line = ({ suite, package: own, from, to }: VersionChange): string => {
    const name = suite === pypiSuite ? `pip:${own}` : own;
    if (from === null) return `  + ${name} ${to}`;
    return to === null ? `  - ${name} ${from}` : `  ~ ${name} ${from} -> ${to}`;
  };
  const suites = [...new Set(changes.map(({ suite }) => suite))].sort(
    (a, b) => +(a === pypiSuite) - +(b === pypiSuite),
  );
  const lines = suites.flatMap((suite) => [
    ...(hasHeadings && suites.length > 1 ? [suite === pypiSuite ? "Python:" : `Debian ${suite}:`] : []),
    ...changes.filter((change) => change.suite === suite).map(line),
  ]);
  return lines.join("\n") || "  no package changed";
}

/** Lines that say, in gpuenv.yaml's terms, how what is wanted differs from what is locked. */
export function choiceDifference(locked: Choice, wanted: Choice): string[] {
  const lines = (key: string, before: string[], after: string[]): string[] => [
    ...before.filter((item) => !after.includes(item)).map((item) => `- ${key}: ${item}`),
    ...after.filter((item) => !before.includes(item)).map((item) => `+ ${key}: ${item}`),
  ];
  return [
    ...lines("stack", [locked.stack], [wanted.stack]),
    ...lines("need", locked.addOns, wanted.addOns),
    ...lines("with", locked.apps, wanted.apps),
    ...lines("package", locked.packages, wanted.packages),
    ...lines("pip", locked.pip ?? [], wanted.pip ?? []),
  ];
}
