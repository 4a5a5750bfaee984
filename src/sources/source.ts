import type { Ingredients } from "../plan/recipe.ts";
import type { DebianClient } from "./debian/debian-client.ts";

/** What talks to each source. A client asks no server until it is used. */
export interface SourceClients {
  debian: DebianClient;
}

export interface Resolving extends SourceClients {
  allowExpired: boolean;
}

/** A place that packages come from. `Part` is the keys that it has in a lock, which only it reads. */
export interface Source<Part> {
  /** What is asked of it. A lock holds a hash of this. */
  requestOf(ingredients: Ingredients): unknown;
  /** It keeps to the versions in `like` as far as they are still to be had. */
  resolve(ingredients: Ingredients, resolving: Resolving, like?: Part): Promise<Part>;
  /** What the ingredients need and the lock lacks, a line each. */
  missingFrom(part: Part, ingredients: Ingredients, isSameRequest: boolean): string[];
  /** Where the lock is at odds with itself, a line each. */
  faultsIn(part: Part): string[];
  /** `suite` is the collection within which a name means one package. */
  packagesIn(part: Part): { suite: string; name: string; version: string }[];
  filesIn(part: Part): { sha256: string; size: number }[];
}
