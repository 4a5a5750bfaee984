import * as z from "zod";
import { cardSelector, feature, formatVersion, profileName, prose, sourceUrl } from "../catalog/fields.ts";
import { severities } from "./finding.ts";

const patternFlags = "gim";

function compiles(source: string): boolean {
  try {
    return !new RegExp(source, patternFlags).test("");
  } catch {
    return false;
  }
}

const pattern = z.string().refine(compiles, "expected a JavaScript regular expression that does not match empty text");

export function compilePattern(source: string): RegExp {
  return new RegExp(source, patternFlags);
}

/** A pattern for a line of the text, or a fact whose evidence may have to match a pattern. */
export type Clue = string | { fact: string; like?: string };

function clueAmong(factName: z.ZodType<string>): z.ZodType<Clue> {
  return z.union([pattern, z.strictObject({ fact: factName, like: pattern.optional() })]);
}

/** Every key that is given must hold. `families` and `targets` count as one. */
const cardCondition = z.strictObject({
  ...cardSelector,
  needsPcieAtomics: z.literal(true).optional(),
  discrete: z.literal(true).optional(),
  beforeGcn: z.literal(true).optional(),
  integratedBesideDiscrete: z.literal(true).optional(),
});
export type CardCondition = z.infer<typeof cardCondition>;
const cardConditions = { cards: cardCondition.optional(), exceptCards: cardCondition.optional() };

export const apis = ["opencl", "hip", "vulkan"] as const;
export type Api = (typeof apis)[number];

const about = z.enum(["any", "kfd"]);

/** The facts that a cause may name depend on the programs' profiles. */
export function causeProfile(factNames: Set<string>) {
  const clue = clueAmong(z.string().refine((name) => factNames.has(name), "no probe or program gives this fact"));
  const clues = z.array(clue).default([]);

  const sign = z.strictObject({
    /** Among findings of one severity, the highest comes first. */
    rank: z.number().min(0).max(100),
    severity: z.enum(severities).default("error"),
    /** Other causes look the same, so it is dropped once an error is certain. */
    guess: z.boolean().default(false),
    /** It is certain, and may have a deeper cause. So guesses stay beside it, and a certain error makes it a warning. */
    symptom: z.boolean().default(false),
    /** For a guess: the one command that tells it from its rivals. */
    check: prose.optional(),
    about: about.optional(),
    any: z.array(clue).min(1),
    with: clues,
    unless: clues,
    /** Turns an error into a warning. */
    harmlessWith: clues,
    ...cardConditions,
    kernelBelow: z
      .string()
      .regex(/^\d+\.\d+$/)
      .optional(),
  });

  const step = z.strictObject({
    say: prose,
    /** One command, or one for each distribution, with `other` for the rest. */
    run: z.union([prose, z.record(profileName, prose)]).optional(),
    /** The step needs such a stack for the card. The first becomes `{{stack}}`, and part of `{{up}}`. */
    stack: z
      .strictObject({
        names: z.array(profileName).optional(),
        features: z.array(feature).default([]),
        withoutKfd: z.boolean().default(false),
      })
      .optional(),
    when: clue.optional(),
    unless: clue.optional(),
    /** Only where the program runs as a service, or only where it does not. */
    service: z.boolean().optional(),
    ...cardConditions,
  });

  return z.strictObject({
    version: formatVersion,
    id: profileName,
    title: prose,
    /** `kfd`: it harms only stacks that need /dev/kfd. */
    about: about.default("any"),
    /** It harms only programs that use this. */
    api: z.enum(apis).optional(),
    /** It harms only the card that the evidence names. */
    oneCard: z.boolean().default(false),
    /** It cannot be why one of gpuenv's own environments failed. */
    outsideOnly: z.boolean().default(false),
    /** Causes that are its symptoms, and are left out beside it. */
    explains: z.array(profileName).default([]),
    sources: z.array(sourceUrl).default([]),
    signs: z.array(sign).min(1),
    /** Added to the evidence where they are seen. */
    quote: clues,
    /** For placeholders that the evidence leaves empty. */
    defaults: z.record(z.string(), prose).default({}),
    fix: z.array(step).min(1),
  });
}
export type Cause = z.infer<ReturnType<typeof causeProfile>>;
export type Sign = Cause["signs"][number];
export type FixStep = Cause["fix"][number];

/** How to tell a program's output, and the facts that its lines give. Several programs may give the same fact. */
export const programProfile = z.strictObject({
  version: formatVersion,
  name: prose,
  recognise: z.array(pattern),
  facts: z.record(profileName, z.array(clueAmong(profileName))).default({}),
  /** Who may have printed the text. The first that is recognised shapes the fixes. */
  applications: z
    .array(
      z.strictObject({
        recognise: z.array(pattern).min(1),
        /** The first of these that gpuenv can install for the card ends each fix. */
        apps: z.array(profileName).default([]),
        /** It usually runs as a service. A pattern's group `unit` gives the unit too. */
        service: z.strictObject({ unit: prose.optional(), account: prose.optional() }).optional(),
      }),
    )
    .default([]),
});
export type Program = z.infer<typeof programProfile>;

export const distributionProfile = z.strictObject({
  version: formatVersion,
  name: profileName,
  title: prose,
  /** Whose commands serve where it has none of its own. */
  like: profileName.optional(),
  /** As in os-release's ID and ID_LIKE. */
  ids: z.array(prose),
  recognise: z.array(pattern).default([]),
  /** Shown beside a line that is not a shell command. */
  commandLabel: prose.optional(),
  /** Tells those lines. Without it, every line of the distribution's own is one. */
  labelledLines: pattern.optional(),
});
export type Distribution = z.infer<typeof distributionProfile>;
