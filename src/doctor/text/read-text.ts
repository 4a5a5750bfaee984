import type { StackProfile } from "../../catalog/stack-profile.ts";
import { gpusInText } from "../../host/gpus-in-text.ts";
import { readRuntimeListing } from "../../host/listings/runtime-listing.ts";
import { type Card, cardOf, isSameCard, likeliestCard } from "../card.ts";
import type { Fact } from "../fact.ts";
import type { Knowledge } from "../knowledge.ts";
import { Observations } from "../observations.ts";
import { profileFacts } from "../profile-facts.ts";
import { openclFacts } from "./opencl-facts.ts";
import { rocmDevices, rocmFacts } from "./rocm-facts.ts";
import { shortLines } from "./short-lines.ts";

/** All that a text shows, on top of what is `known` already, and the card that it is about unless one is `given`. */
export function readText(
  text: string,
  given: Card | undefined,
  knowledge: Knowledge,
  stack?: StackProfile,
  known: Fact[] = [],
): { seen: Observations; card?: Card } {
  const { catalog } = knowledge;
  const lines = shortLines(text);
  const seen = new Observations(lines, knowledge);
  seen.add(known);
  const cleaned = lines.join("\n");
  const listing = readRuntimeListing(cleaned);
  const devices = rocmDevices(listing.devices, cleaned, catalog);
  const logged = [...devices, ...seen.find({ fact: "card" })].flatMap(({ card }) => card ?? []);
  const gpus = gpusInText(cleaned, catalog).filter(({ profile, declined }) => profile || declined);
  // The slot may be another machine's, and would be wrong in a command.
  const listed = gpus.map((gpu) => cardOf({ ...gpu, slot: undefined }));
  const cards = [...logged, ...listed];
  // A target in a log may be an override's. A product's name, a chip's or a PCI ID is the card's own.
  const named = listed.filter((_, index) => gpus[index]?.chip?.integrated === false);
  const card = given ?? likeliestCard(named, catalog) ?? likeliestCard(cards, catalog);

  seen.add(openclFacts(listing));
  seen.add(rocmFacts(devices, card, cards, seen));
  seen.add(profileFacts(seen, card, catalog, stack));
  if (cards.some((other) => !isSameCard(other, card)))
    seen.add([{ name: "several-cards", evidence: "(the text names several cards)" }]);
  return { seen, card };
}
