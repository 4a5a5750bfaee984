import type { Ingredients } from "../plan/recipe.ts";
import type { DebianClient } from "./debian/debian-client.ts";
import type { DebianPart, LockedPackage } from "./debian/locked-packages.ts";
import type { PypiClient } from "./pypi/pypi-client.ts";
import type { Resolver } from "./pypi/resolve-wheels.ts";

/** What talks to each source. A client asks no server until it is used. */
export interface SourceClients {
  debian: DebianClient;
  pypi: PypiClient;
}

export interface Resolving extends SourceClients {
  allowExpired: boolean;
  /** Starts pip on the Python of `debian`. `debs` are the image's packages that may meet a requirement. */
  startResolver(ingredients: Ingredients, debian: DebianPart, debs: LockedPackage[]): Promise<Resolver>;
}

/** A place that packages come from. `Part` is its keys in a lock, and `Below` those that it builds on. */
export interface Source<Part, Below = unknown> {
  /** What is asked of it, if anything. A lock holds a hash of this. */
  requestOf(ingredients: Ingredients): unknown;
  /** It keeps to the versions in `like` as far as they are still to be had. */
  resolve(
    ingredients: Ingredients,
    resolving: Resolving,
    like: (Part & Below) | undefined,
    below: Below,
  ): Promise<Part>;
  /** What the ingredients need and the lock lacks, a line each. */
  missingFrom(part: Part, ingredients: Ingredients, isSameRequest: boolean): string[];
  /** Where the lock is at odds with itself, a line each. */
  faultsIn(part: Part): string[];
  /** `suite` is the collection within which a name means one package. */
  packagesIn(part: Part): { suite: string; name: string; version: string }[];
  filesIn(part: Part): { sha256: string; size: number }[];
}
