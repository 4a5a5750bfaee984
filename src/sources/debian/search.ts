import { Refusal } from "../../base/errors.ts";
import type { BinaryPackage } from "./binary-package.ts";
import type { Candidates } from "./candidates.ts";
import type { Relation } from "./relations.ts";
import type { Selection } from "./selection.ts";

/** A package on its way in, with the one that asked for it. */
export interface Chain {
  package: BinaryPackage;
  neededBy?: Chain;
}

/** Why a dependency could not be met. */
export type Obstacle =
  | { kind: "missing"; alternatives: Relation[]; neededBy?: Chain }
  | { kind: "bounds"; chain: Chain }
  | { kind: "forbidden"; chain: Chain; provided: string; reason: string }
  | { kind: "conflict"; chain: Chain; rival: BinaryPackage };

/** A package that was asked for, or a dependency of one that is on its way in. */
interface Need {
  alternatives: Relation[];
  neededBy?: Chain;
}

/** A list that choices share, so that going back costs nothing. A name stands for a requested package's dependencies. */
type Agenda = { step: Need | string; rest: Agenda } | undefined;

interface Choice {
  need: Need;
  rest: Agenda;
  untried: BinaryPackage[];
  taken?: BinaryPackage;
  /** Why the best option failed. */
  obstacle?: Obstacle;
  /** The selected packages that had a part in the failures so far. */
  culprits: Set<BinaryPackage>;
}

const tryLimit = 200_000;

/**
 * Adds packages and their dependencies to a selection. The first path tried is apt's: mark all that was asked for,
 * then follow each one's dependencies depth first. At a dead end it goes back to the latest choice that had a part in it.
 */
export function search(
  names: string[],
  selection: Selection,
  candidates: Candidates,
  forbidden: Map<string, string>,
): Obstacle | undefined {
  const requested = names.filter((name) => !selection.named(name));
  const choices: Choice[] = [];
  let agenda = prepend([...requested.map((name) => ({ alternatives: [{ name }] })), ...requested], undefined);
  let tries = 0;

  const obstacleTo = (chain: Chain): Obstacle | undefined => {
    const one = chain.package;
    if (!candidates.isWithinBounds(one)) return { kind: "bounds", chain };
    for (const { name: provided } of [one, ...one.provides]) {
      const reason = forbidden.get(provided);
      if (reason !== undefined) return { kind: "forbidden", chain, provided, reason };
    }
    const rival = selection.rivalOf(one);
    return rival && { kind: "conflict", chain, rival };
  };

  const takeNextOption = (choice: Choice): boolean => {
    for (let option = choice.untried.shift(); option; option = choice.untried.shift()) {
      if (++tries > tryLimit) throw tooHard(names);
      const chain = { package: option, neededBy: choice.need.neededBy };
      const obstacle = obstacleTo(chain);
      if (!obstacle) {
        selection.add(option);
        choices.push({ ...choice, taken: option });
        agenda = chain.neededBy ? prepend(dependenciesOf(chain), choice.rest) : choice.rest;
        return true;
      }
      if (obstacle.kind === "conflict") choice.culprits.add(obstacle.rival);
      choice.obstacle ??= obstacle;
    }
    return false;
  };

  /** Takes choices back, up to the latest one that had a part in this failure, and gives that one. */
  const retreat = (obstacle: Obstacle, culprits: Set<BinaryPackage>): Choice | undefined => {
    for (let choice = choices.pop(); choice?.taken; choice = choices.pop()) {
      selection.undo(choice.taken);
      if (!culprits.delete(choice.taken)) continue;
      return { ...choice, obstacle: choice.obstacle ?? obstacle, culprits: new Set([...choice.culprits, ...culprits]) };
    }
    return undefined;
  };

  while (agenda) {
    const { step, rest } = agenda;
    agenda = rest;
    if (typeof step === "string") {
      const one = selection.named(step);
      if (one) agenda = prepend(dependenciesOf({ package: one }), rest);
      continue;
    }
    const { alternatives, neededBy } = step;
    if (neededBy && selection.meeting(alternatives)) continue;
    // No provider stands in for a package that was asked for by name.
    const untried = neededBy
      ? candidates.meeting(alternatives)
      : alternatives.flatMap(({ name }) => candidates.versionsOf(name));
    let choice: Choice | undefined = { need: step, rest, untried, culprits: new Set(neededBy && [neededBy.package]) };
    while (!takeNextOption(choice)) {
      const obstacle: Obstacle = choice.obstacle ?? { kind: "missing", ...choice.need };
      choice = retreat(obstacle, choice.culprits);
      if (!choice) return obstacle;
    }
  }
  return undefined;
}

function dependenciesOf(neededBy: Chain): Need[] {
  return neededBy.package.depends.map((alternatives) => ({ alternatives, neededBy }));
}

function prepend(steps: (Need | string)[], agenda: Agenda): Agenda {
  return steps.reduceRight<Agenda>((rest, step) => ({ step, rest }), agenda);
}

function tooHard(names: string[]): Refusal {
  return new Refusal("unresolvable", `found no way to install ${names.join(", ")} together in ${tryLimit} tries`, {
    hint: "ask for fewer packages, or name the alternatives that you want with --package",
  });
}
