import type { DeclinedProfile } from "../declined-profile.ts";
import { allWordsOf } from "./name-words.ts";

const patterns = new WeakMap<DeclinedProfile, RegExp>();

/** The first of `profiles` that has one of its marks in the name. */
export function declinedByName(name: string, profiles: DeclinedProfile[]): DeclinedProfile | undefined {
  const text = ` ${allWordsOf(name).join(" ")} `;
  return profiles.find((profile) => patternOf(profile).test(text));
}

function patternOf(profile: DeclinedProfile): RegExp {
  const known = patterns.get(profile);
  if (known) return known;
  // Words hold only letters, digits and "#", so a profile's text cannot change the pattern's meaning.
  const source = (name: string): string => ` ${allWordsOf(name).join(" ").replaceAll("#", "\\d")} `;
  const choices = [...profile.names.map(source), ...profile.models.map((model) => `^${source(model)}$`)];
  const pattern = new RegExp(choices.join("|") || "^$");
  patterns.set(profile, pattern);
  return pattern;
}
