import type { LayerRecipe } from "../plan/recipe.ts";

export type Rules = Pick<LayerRecipe, "prune" | "keep">;

/** dpkg reads these files in the order of their names, and skips a name with a dot or a colon. */
export function dpkgConfigurationName({ name }: LayerRecipe, layerIndex: number): string {
  return `gpuenv-${String(layerIndex).padStart(2, "0")}-${name.replace(/\W/g, "-")}`;
}

export function dpkgConfiguration({ prune, keep }: Rules): string {
  const lines = [
    ...prune.map((pattern) => `path-exclude=${pattern}`),
    ...keep.map((pattern) => `path-include=${pattern}`),
  ];
  return lines.map((line) => `${line}\n`).join("");
}

/** dpkg's verdict on a path such as `usr/share/doc/x`. */
export function survivesPruning({ prune, keep }: Rules): (path: string) => boolean {
  const [pruned, kept] = [anyOf(prune), anyOf(keep)];
  return (path) => !pruned.test(`/${path}`) || kept.test(`/${path}`);
}

/** dpkg also spares every folder and link that begins as a `keep` pattern does. Some licences are found through those. */
export function leadsToKept({ keep }: Rules): (path: string) => boolean {
  const beginnings = keep.map((pattern) => pattern.replace(/[*?[\\].*/, "").replace(/\/+$/, ""));
  return (path) => beginnings.some((beginning) => `/${path}`.startsWith(beginning));
}

/** Never wrong about a path that it gives up, so it gives up none where a pattern has a class or an escape. */
export function maySurvivePruning(rules: Rules): (path: string) => boolean {
  const isPlain = [...rules.prune, ...rules.keep].every((pattern) => !/[[\\]/.test(pattern));
  return isPlain ? survivesPruning(rules) : () => true;
}

// Creating and removing files is much of a build's time, and these are half of a throwaway root.
const unusedByTools = anyOf([
  "/usr/share/doc/*",
  "/usr/share/bash-completion/*",
  "/usr/lib/x86_64-linux-gnu/gconv/*",
  "/usr/lib/x86_64-linux-gnu/perl-base/unicore/lib/*",
]);
const otherProcessors = /^usr\/(lib\/linux\/uapi\/(?!x86)|(include\/)?(?!x86_64-linux-gnu)[^/]+-linux-[^/]+\/)/;

/** What dpkg, or a compilation, needs of the packages that are unpacked for it to run in. */
export function neededToRun(rules: Rules): (path: string) => boolean {
  const survives = survivesPruning(rules);
  return (path) => survives(path) && !unusedByTools.test(`/${path}`) && !otherProcessors.test(path);
}

// In dpkg's patterns, unlike a shell's, * also matches a slash.
export function anyOf(patterns: string[]): RegExp {
  const expressions = patterns.map((pattern) =>
    pattern
      .replace(/[.+^$(){}|\\]/g, "\\$&")
      .replaceAll("?", ".")
      .replaceAll("*", ".*")
      .replaceAll("[!", "[^"),
  );
  return new RegExp(`^(?:${expressions.join("|")})$`);
}
