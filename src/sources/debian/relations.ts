import { compareVersions } from "./version.ts";

/** One term of Depends, Conflicts or Provides, such as `python3:any (>= 3.13)`. */
export interface Relation {
  name: string;
  architecture?: string;
  operator?: string;
  version?: string;
}

/** What relations are matched against. */
export interface Provider {
  name: string;
  version: string;
  multiArch?: string;
  provides: Relation[];
}

const term = /^([^\s:(]+)(?::([^\s(]+))?\s*(?:\(\s*(<<|<=|=|>=|>>|<|>)\s*([^\s)]+)\s*\))?/;

/** Each entry lists alternatives, of which one must hold. */
export function parseRelations(field = ""): Relation[][] {
  return field
    .split(",")
    .map((entry) =>
      entry.split("|").flatMap((text) => {
        const [, name, architecture, operator, version] = term.exec(text.trim()) ?? [];
        return name ? [{ name, architecture, operator, version }] : [];
      }),
    )
    .filter((alternatives) => alternatives.length > 0);
}

export function formatRelations(alternatives: Relation[]): string {
  return alternatives
    .map(({ name, architecture, operator, version }) =>
      [name, architecture && `:${architecture}`, operator && ` (${operator} ${version})`].join(""),
    )
    .join(" | ");
}

export function meetsDependency(provider: Provider, relation: Relation): boolean {
  return (relation.architecture !== "any" || provider.multiArch === "allowed") && matches(provider, relation);
}

/** Whether the relation means this package, by its own name or by one that it provides. */
export function matches(provider: Provider, relation: Relation): boolean {
  if (relation.architecture && !["any", "native", "amd64"].includes(relation.architecture)) return false;
  const fits = ({ name, version }: Relation): boolean => name === relation.name && allows(relation, version);
  return fits(provider) || provider.provides.some(fits);
}

function allows({ operator, version: limit }: Relation, version: string | undefined): boolean {
  if (operator === undefined || limit === undefined) return true;
  if (version === undefined) return false;
  const order = compareVersions(version, limit);
  // The obsolete `<` and `>` mean `<=` and `>=`.
  if (order === 0) return operator !== "<<" && operator !== ">>";
  return operator.startsWith(order < 0 ? "<" : ">");
}
