import { shellWord } from "../base/wording.ts";
import { type Api, apis } from "./cause-profile.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Observations } from "./observations.ts";
import type { Situation } from "./situation.ts";

/** The program that the user wants to run, as far as its output tells. */
export interface Asker {
  /** Empty where nothing tells. */
  apis: Api[];
  /** gpuenv's apps that would do its work, the closest first. */
  apps: string[];
  /** Both as words for a shell. */
  service?: { unit: string; account: string };
}

export function apisIn(seen: Observations): Api[] {
  return apis.filter((api) => seen.has({ fact: `uses-${api}` }));
}

export function askerOf({ seen, ranByUser }: Situation, { programs }: Knowledge): Asker {
  const recognised = programs
    .flatMap(({ applications }) => applications)
    .flatMap((application) => {
      const [sighting] = application.recognise.flatMap((clue) => seen.find(clue));
      return sighting ? { ...application, unit: sighting.values?.unit ?? application.service?.unit } : [];
    });
  const asker = { apis: apisIn(seen), apps: recognised[0]?.apps ?? [] };
  const asService = recognised.find(({ service }) => service);
  if (ranByUser || !asService?.unit) return asker;
  const unit = shellWord(asService.unit);
  const known = asService.service?.account;
  const account = known ? shellWord(known) : `"$(systemctl show --value -p User ${unit})"`;
  return { ...asker, service: { unit, account } };
}
