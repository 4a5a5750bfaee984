import { setTimeout } from "node:timers/promises";
import * as z from "zod";
import { keyOf } from "../../base/digest.ts";
import { shownUrl } from "../../http/urls.ts";
import type { Store } from "../../store/store.ts";
import type { MirrorList } from "./mirror-list.ts";

const askedAtOnce = 6;
/** How much slower than the others a mirror in the user's country may be. */
const headStartMs = 500;
const rememberedMs = 30 * 24 * 60 * 60 * 1000;

const remembered = z.object({ url: z.string(), time: z.number() });

/** Picks among the mirrors of a list. */
export class PublicMirrors {
  private readonly key: string;

  constructor(
    private readonly list: MirrorList,
    private readonly country: string | undefined,
    private readonly store: Store,
    private readonly answers: (url: URL) => Promise<boolean>,
  ) {
    this.key = keyOf("mirror", country);
  }

  /** The remembered mirror, and then the others that answer, quickest first. They are asked only when needed. */
  async *inOrder(): AsyncGenerator<URL> {
    const last = await this.recall();
    if (last) yield last;
    const others = this.list.mirrors.filter(({ url }) => url !== last);
    const isLocal = ({ country }: MirrorList["mirrors"][number]): boolean => !!country && country === this.country;
    const [local, foreign] = [others.filter(isLocal), others.filter((mirror) => !isLocal(mirror))];

    const asked = new Map<URL, Promise<{ url: URL; isUp: boolean }>>();
    const ask = (mirrors: MirrorList["mirrors"]): void => {
      for (const { url } of mirrors) {
        const answer = this.answers(url).then((isUp) => ({ url, isUp }));
        // The losers are still waiting when the scope closes.
        answer.catch(() => {});
        asked.set(url, answer);
      }
    };
    ask(local);
    let isOpen = false;
    const headStart = setTimeout(headStartMs, undefined, { ref: false });
    while (asked.size > 0 || foreign.length > 0) {
      isOpen ||= asked.size === 0;
      if (isOpen) ask(foreign.splice(0, askedAtOnce - asked.size));
      const first = await Promise.race([...asked.values(), ...(isOpen ? [] : [headStart])]);
      if (!first) isOpen = true;
      else asked.delete(first.url);
      if (first?.isUp) yield first.url;
    }
  }

  /** A choice ages, so that a laptop that has moved finds a nearer mirror. */
  async remember(url: URL): Promise<void> {
    if ((await this.recall()) !== url)
      await this.store.writeRecord("choices", this.key, { url: shownUrl(url), time: Date.now() });
  }

  private async recall(): Promise<URL | undefined> {
    const last = await this.store.readRecord("choices", this.key, remembered);
    if (!last || Date.now() - last.time > rememberedMs) return undefined;
    return this.list.mirrors.find(({ url }) => shownUrl(url) === last.url)?.url;
  }
}
