import { isNamed, type LibraryProfile } from "../catalog/library-profile.ts";
import type { LayerRecipe } from "../plan/recipe.ts";

const cutter = { asset: "hip/keep-targets.pl", path: "/usr/local/lib/gpuenv/keep-targets.pl", executable: false };

/**
 * The recipe of a layer whose packages keep the code for `target` alone, mended where a profile says so. It goes by the
 * locked packages, so dependencies count. A layer with no such package stays as it is, and is shared between cards.
 */
export function forTarget(
  recipe: LayerRecipe,
  packages: { name: string }[],
  target: string,
  profiles: LibraryProfile[],
): LayerRecipe {
  const others = profiles.flatMap(({ alsoKeep }) => alsoKeep).filter(({ targets }) => targets.includes(target));
  const kept = [...new Set([target, ...others.flatMap(({ code }) => code)])];
  const found = profiles
    .flatMap(({ libraries }) => libraries)
    .flatMap((library) => {
      const mends = library.mends.filter(({ targets }) => targets.some((mended) => kept.includes(mended)));
      const matches = packages.filter(({ name }) => isNamed(library.package, name));
      return matches.map(({ name }) => ({ name, mends, targetFiles: library.targetFiles }));
    });
  if (found.length === 0) return recipe;

  const filesOf = (patterns: string[], targets: string[]): string[] =>
    patterns.flatMap((pattern) => targets.map((name) => pattern.replaceAll("{target}", name)));
  // The schemas keep all but letters, digits and + . - out of these names.
  const setup = found.flatMap(({ name, mends }) => [
    `dpkg-query --listfiles ${name} | perl ${cutter.path} ${kept.join(" ")}`,
    ...mends.map((mend) => `PACKAGE=${name}\n${mend.setup}`),
  ]);
  return {
    ...recipe,
    prune: [...recipe.prune, ...found.flatMap(({ targetFiles }) => filesOf(targetFiles, ["gfx*"]))],
    keep: [...recipe.keep, ...found.flatMap(({ targetFiles }) => filesOf(targetFiles, kept))],
    files: [...recipe.files, cutter, ...found.flatMap(({ mends }) => mends.flatMap(({ files }) => files))],
    hold: [...recipe.hold, ...found.flatMap(({ name, mends }) => (mends.length > 0 ? name : []))],
    setup: [...setup, recipe.setup ?? ""].join("\n"),
  };
}
