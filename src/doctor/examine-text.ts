import type { Catalog } from "../catalog/catalog.ts";
import { gpusInText } from "../host/gpus-in-text.ts";
import { readRuntimeListing } from "../host/listings/runtime-listing.ts";
import { type Card, cardOf, isSameCard, likeliestCard } from "./card.ts";
import { diagnose } from "./diagnose.ts";
import type { Diagnosis, Finding } from "./finding.ts";
import type { Knowledge } from "./knowledge.ts";
import { Observations } from "./observations.ts";
import { profileFacts } from "./profile-facts.ts";
import { openclFacts } from "./text/opencl-facts.ts";
import { rocmDevices, rocmFacts } from "./text/rocm-facts.ts";
import { shortLines } from "./text/short-lines.ts";

/** Diagnoses pasted output. It may come from any machine, so nothing about this host counts. */
export function examineText(text: string, given: Card | undefined, knowledge: Knowledge, kfdMatters = true): Diagnosis {
  const { catalog, distributions } = knowledge;
  const lines = shortLines(text);
  const seen = new Observations(lines, knowledge);
  const cleaned = lines.join("\n");
  const listing = readRuntimeListing(cleaned);
  const devices = rocmDevices(listing.devices, cleaned, catalog);
  const logged = [...devices, ...seen.find({ fact: "card" })].flatMap(({ card }) => card ?? []);
  const cards = [...logged, ...listedCards(cleaned, logged, catalog)];
  const card = given ?? likeliestCard(cards, catalog);

  seen.add(openclFacts(listing));
  seen.add(rocmFacts(devices, card, cards, seen));
  seen.add(profileFacts(seen, card));
  if (cards.some((other) => !isSameCard(other, card)))
    seen.add([{ name: "several-cards", evidence: "(the text names several cards)" }]);

  // Text that hints at two distributions, as a container's beside its host's, gets the commands of all.
  const [distribution, rival] = distributions.filter(({ recognise }) => recognise.some((clue) => seen.has(clue)));
  const findings = diagnose(
    { seen, card, distribution: rival ? undefined : distribution, onHost: false, kfdMatters },
    knowledge,
  );
  const programs = knowledge.programs
    .filter(({ recognise }) => recognise.some((clue) => seen.has(clue)))
    .map(({ name }) => name);
  return {
    status: statusOf(findings, programs, seen),
    card: card && { name: card.name, gfx: card.profile?.gfx ?? null },
    programs,
    findings,
  };
}

/** The cards that `detect` finds. A bare name counts only where it is the text's one hint, since logs list many targets. */
function listedCards(text: string, logged: Card[], catalog: Catalog): Card[] {
  const gpus = gpusInText(text, catalog).filter(({ profile, declined }) => profile || declined);
  const isOnlyHint = logged.length === 0 && new Set(gpus.map(({ profile }) => profile)).size === 1;
  // The slot is the other machine's, and would be wrong in a command.
  return gpus
    .filter(({ slot, deviceId }) => slot || deviceId || isOnlyHint)
    .map((gpu) => cardOf({ ...gpu, slot: undefined }));
}

function statusOf(findings: Finding[], programs: string[], seen: Observations): Diagnosis["status"] {
  if (findings.some(({ severity }) => severity === "error")) return "failing";
  if (programs.length === 0 && findings.length === 0) return "unrecognised";
  if (seen.has({ fact: "failure" })) return "unexplained";
  return seen.has({ fact: "driver-works" }) ? "working" : "inconclusive";
}
