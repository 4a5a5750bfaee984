import { selects } from "../catalog/support.ts";
import type { Card } from "./card.ts";
import type { CardCondition, Distribution } from "./cause-profile.ts";
import type { Observations } from "./observations.ts";

/** What is being diagnosed. */
export interface Situation {
  seen: Observations;
  /** The card that the user wants to compute on. */
  card?: Card;
  distribution?: Distribution;
  /** The host's distribution is known, and may still be none that has a profile. */
  onHost: boolean;
  /** False where the card's stack is known to work without /dev/kfd. */
  kfdMatters: boolean;
  /** A stack that has just failed, and so is no way out. */
  failedStack?: string;
  /** The user ran the program just now, so it is no service. */
  ranByUser?: boolean;
}

/** Whether a sign or a step of a fix applies to `card`. An unknown card meets no condition. */
export function fitsCard(
  { cards, exceptCards }: { cards?: CardCondition; exceptCards?: CardCondition },
  card: Card | undefined,
  situation: Situation,
): boolean {
  const meets = (condition: CardCondition): boolean => {
    if (!card) return false;
    const { families, targets, needsPcieAtomics, discrete, beforeGcn, integratedBesideDiscrete } = condition;
    return (
      (!(families || targets) || (card.profile !== undefined && selects(condition, card.profile))) &&
      (!needsPcieAtomics || card.profile?.needsPcieAtomics === true) &&
      (!discrete || !card.integrated) &&
      (!beforeGcn || card.beforeGcn === true) &&
      (!integratedBesideDiscrete || (card.integrated && situation.card?.integrated === false))
    );
  };
  return (!cards || meets(cards)) && !(exceptCards && meets(exceptCards));
}
