import type { Catalog } from "../../catalog/catalog.ts";
import type { Device } from "../../host/listings/runtime-listing.ts";
import { pciDeviceId } from "../../host/listings/runtimes.ts";
import { type Card, cardNamed, isSameCard } from "../card.ts";
import type { Fact } from "../fact.ts";
import { type Observations, quote } from "../observations.ts";
import { passesFor } from "../profile-facts.ts";

/** A GPU as a ROCm program lists it. */
interface RocmDevice {
  /** As reported, which HSA_OVERRIDE_GFX_VERSION changes. */
  target?: string;
  evidence: string;
  /** By its PCI ID or product name, which no variable changes. */
  board?: Card;
  card?: Card;
}

const mostDevices = 64;
const ggmlLine = /^.*?\bDevice \d+: ([^,\n]{1,80}), (?:(gfx[0-9a-f]{3,4})\b|compute capability).*/gm;
/** What the drivers call a processor's GPU that has no name of its own. */
const namelessIgpu = /Radeon(?:\(TM\))? Graphics$|Ryzen/i;

/** The devices with a target in a listing, and those in llama.cpp's log, in the order of the text. */
export function rocmDevices(listed: Device[], text: string, catalog: Catalog): RocmDevice[] {
  const fromListing = listed.flatMap((device) => {
    const target = /^gfx[0-9a-f]{3,4}\b/.exec(device.name ?? "")?.[0];
    const naming = Object.entries(device.lines).filter(([field]) => field === "name" || field === "board");
    const evidence = quote(...naming.map(([, line]) => line));
    return target ? { offset: device.offset, target, evidence, product: device.board, id: pciDeviceId(device) } : [];
  });
  const fromLog = [...text.matchAll(ggmlLine)].map(({ index: offset, 0: line, 1: product, 2: target }) => {
    return { offset, target, evidence: quote(line), product, id: undefined };
  });
  const inOrder = [...fromListing, ...fromLog].sort((a, b) => a.offset - b.offset);
  return inOrder.slice(0, mostDevices).map(({ target, evidence, product, id }) => {
    const board = cardNamed({ id, product }, catalog);
    const igpu = product && namelessIgpu.test(product) ? { name: product, integrated: true } : undefined;
    return { target, evidence, board, card: board ?? cardNamed({ gfx: target }, catalog) ?? igpu };
  });
}

/** `cards` are all that the text names, and `card` is the one to compute on. */
export function rocmFacts(devices: RocmDevice[], card: Card | undefined, cards: Card[], seen: Observations): Fact[] {
  const renamed = devices.flatMap(({ board, target, evidence }) =>
    board && target ? passesFor(board, target, evidence) : [],
  );
  const [only, second] = devices;
  // A lone device with no board name can only be the user's card, unless it is the processor's own.
  if (
    card &&
    only?.target &&
    !second &&
    !only.board &&
    !only.card?.integrated &&
    cards.every((each) => isSameCard(each, only.card))
  )
    renamed.push(...passesFor(card, only.target, only.evidence));
  return [...renamed, ...agentFacts(devices, seen), ...igpuFacts(devices, card, cards, seen)];
}

function agentFacts(devices: RocmDevice[], seen: Observations): Fact[] {
  const [cpu] = seen.find({ fact: "cpu-agent" });
  const [end] = seen.find({ fact: "end-of-agents" });
  if (!cpu || !end || devices.length > 0 || seen.has({ fact: "gpu-agent" })) return [];
  return [{ name: "only-cpu-agents", evidence: `${cpu.evidence}\n${end.evidence}\n(no agent is a GPU)` }];
}

function igpuFacts(devices: RocmDevice[], card: Card | undefined, cards: Card[], seen: Observations): Fact[] {
  const integrated = cards.find((each) => each.integrated);
  if (!card?.profile || card.integrated || !integrated) return [];
  const discreteIndex = devices.findIndex((device) => device.card && !device.card.integrated);
  const values = { discreteIndex: discreteIndex < 0 ? undefined : String(discreteIndex) };
  const listing = devices.map(({ evidence }) => evidence).join("\n");
  const facts: Fact[] = [
    {
      name: "igpu-beside-card",
      evidence: listing || `(the text names ${integrated.name} beside ${card.name})`,
      values,
    },
  ];
  const inUse = seen.find({ fact: "device-in-use" }).at(-1);
  const device = devices[Number(inUse?.values?.index ?? 0)];
  if (device?.card?.integrated) {
    facts.push({
      name: "igpu-in-use",
      evidence: `${device.evidence}\n${inUse?.evidence ?? "(the first device)"}`,
      values,
    });
  }
  return facts;
}
