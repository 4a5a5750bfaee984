import { listOf } from "../base/wording.ts";
import { isOlderKernel } from "../host/kernel-release.ts";
import { type Asker, askerOf } from "./asker.ts";
import { type Card, isSameCard } from "./card.ts";
import type { Cause, Sign } from "./cause-profile.ts";
import type { Sighting } from "./fact.ts";
import { type Finding, type Severity, severities } from "./finding.ts";
import type { Knowledge } from "./knowledge.ts";
import { fitsCard, type Situation } from "./situation.ts";
import { type FixSetting, fill, writeFix } from "./write-fix.ts";

const mostQuotedLines = 6;

interface Hit {
  cause: Cause;
  sign: Sign;
  severity: Severity;
  card?: Card;
  sighting: Sighting;
  /** What met the sign's other conditions. */
  support: Sighting[];
}

/** At most one finding a cause, likeliest first. */
export function diagnose(situation: Situation, knowledge: Knowledge): Finding[] {
  const asker = askerOf(situation, knowledge);
  const all = knowledge.causes
    .flatMap((cause) => cause.signs.flatMap((sign) => hitsOf(cause, sign, situation)))
    .filter(({ cause, sighting }) => !isBesideThePoint(cause, sighting, asker));
  const certain = all.filter(({ sign, severity }) => !sign.guess && !sign.symptom && severity === "error");
  const explained = certain.flatMap(({ cause }) => cause.explains);
  const hits = all
    .filter(({ cause, sign }) => !explained.includes(cause.id) && !(sign.guess && certain.length > 0))
    .map((hit) => (hit.sign.symptom && certain.length > 0 ? { ...hit, severity: atMostWarning(hit.severity) } : hit))
    .sort(byLikelihood);

  const leading = hits.filter((hit, index) => hits.findIndex(({ cause }) => cause === hit.cause) === index);
  const guesses = leading.filter(({ sign }) => sign.guess);
  return leading.map((best, index) => {
    const alike = hits.filter(
      ({ cause, severity, sign, card }) =>
        cause === best.cause &&
        severity === best.severity &&
        sign.guess === best.sign.guess &&
        isSameCard(card, best.card),
    );
    // One failure is one error, however many causes might lie behind it.
    const severity = best.sign.guess && index > 0 ? atMostWarning(best.severity) : best.severity;
    const finding = findingOf({ ...best, severity }, alike, { situation, knowledge, asker });
    return best === guesses[0] ? withCheck(finding, guesses, situation, asker) : finding;
  });
}

/** A broken OpenCL set-up on the host is not why a Vulkan program fails. What the program itself printed stays. */
function isBesideThePoint({ api }: Cause, sighting: Sighting, { apis }: Asker): boolean {
  return api !== undefined && apis.length > 0 && !apis.includes(api) && "name" in sighting;
}

function withCheck(finding: Finding, guesses: Hit[], { onHost }: Situation, asker: Asker): Finding {
  const own = guesses.flatMap(({ sign }) => (sign.check && fill(sign.check, { ...asker.service })) || []);
  // The host's own facts settle most guesses, and where they have not, its kernel's log does.
  const check = own[0] ?? (onHost ? "sudo dmesg | gpuenv doctor --from -" : "gpuenv doctor");
  const rivals = guesses.slice(1).map(({ cause }) => cause.id);
  const lead = `To tell this from ${listOf(rivals, "and")}, run on that machine:\n  ${check}\n`;
  return { ...finding, check, fix: `${rivals.length > 0 ? lead : ""}${finding.fix}` };
}

function hitsOf(cause: Cause, sign: Sign, situation: Situation): Hit[] {
  const { seen } = situation;
  const sightings = sign.any
    .flatMap((clue) => seen.find(clue))
    // A line that several patterns match is read by the first, which names the card where any does.
    .filter((sighting, index, list) => list.findIndex(({ evidence }) => evidence === sighting.evidence) === index)
    .filter((sighting) => fitsCard(sign, sighting.card ?? situation.card, situation));
  if (sightings.length === 0 || sign.unless.some((clue) => seen.has(clue))) return [];

  const support = sign.with.map((clue) => seen.find(clue)[0]);
  if (sign.kernelBelow) support.push(kernelBelow(sign.kernelBelow, situation));
  if (!support.every((each) => each !== undefined)) return [];

  const harmless =
    sign.harmlessWith.some((clue) => seen.has(clue)) ||
    ((sign.about ?? cause.about) === "kfd" && !situation.kfdMatters);
  return sightings.map((sighting) => {
    const card = sighting.card ?? situation.card;
    const onOtherCard = cause.oneCard && situation.card !== undefined && !isSameCard(card, situation.card);
    const severity = harmless || onOtherCard ? atMostWarning(sign.severity) : sign.severity;
    return { cause, sign, severity, card: cause.oneCard ? card : situation.card, sighting, support };
  });
}

function kernelBelow(release: string, { seen }: Situation): Sighting | undefined {
  const [kernel] = seen.find({ fact: "kernel" });
  return kernel?.values?.kernel && isOlderKernel(kernel.values.kernel, release) ? kernel : undefined;
}

function atMostWarning(severity: Severity): Severity {
  return severity === "error" ? "warning" : severity;
}

function byLikelihood(a: Hit, b: Hit): number {
  return severities.indexOf(a.severity) - severities.indexOf(b.severity) || b.sign.rank - a.sign.rank;
}

function findingOf(best: Hit, alike: Hit[], setting: FixSetting): Finding {
  const { situation } = setting;
  const { cause, sign, severity, card, support } = best;
  const sightings = alike.map(({ sighting }) => sighting);
  const context = [...support, ...cause.quote.flatMap((clue) => situation.seen.find(clue))];
  const linesOf = (quoted: Sighting[]): string[] =>
    [...new Set(quoted.flatMap(({ evidence }) => evidence.split("\n")))].slice(0, mostQuotedLines);
  return {
    cause: cause.id,
    title: cause.title,
    severity,
    guess: sign.guess,
    evidence: [...new Set([...linesOf(sightings), ...linesOf(context)])].join("\n"),
    fix: writeFix(cause, sightings, card, setting),
    sources: cause.sources,
  };
}
