import type { ErrorJson } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import type { Scope } from "../../base/scope.ts";
import { type Answer, Http, TransferError } from "../../http/http.ts";
import { proxyFor } from "../../http/proxy.ts";
import { stallSecondsOf } from "../../http/stall-seconds.ts";
import { basicAuthorization } from "../../http/urls.ts";
import type { Fetching as FetchingFrom, FileServer, Patience } from "../checked-file.ts";
import { RateLimit } from "./rate-limit.ts";

export type { Patience };
export type Fetching = FetchingFrom<ArchiveHttp>;

export interface NetworkSettings {
  /** GPUENV_STALL_SECONDS, as it was given. */
  stallSeconds?: string;
  /** For proxies. */
  env: NodeJS.ProcessEnv;
}

export function downloadFailed(address: string, problem: string): ErrorJson {
  const hint =
    "check the network and HTTP(S)_PROXY and try again, or name another mirror with --mirror or GPUENV_MIRROR";
  return { code: "download-failed", message: `cannot download ${address}: ${problem}`, hint };
}

export function isGone(error: unknown): boolean {
  return error instanceof TransferError && (error.seen.status === 404 || error.seen.status === 410);
}

/** The security archive's address may be a guess, and some servers answer 403 for a folder that they do not have. */
export function isGoneOrForbidden(error: unknown): boolean {
  return isGone(error) || (error instanceof TransferError && error.seen.status === 403);
}

/** Gets files from Debian's archives. */
export class ArchiveHttp implements FileServer {
  readonly describe = downloadFailed;
  readonly mismatchHint =
    "the mirror or a proxy is damaged or has been tampered with; set GPUENV_MIRROR to another Debian mirror";
  private readonly clients: Record<Patience, Http>;
  private readonly rateLimit: RateLimit;

  /** Addresses below `limited` are the snapshot archive's. */
  constructor(
    { stallSeconds, env }: NetworkSettings,
    scope: Scope,
    reporter: Reporter,
    private readonly limited?: URL,
  ) {
    const seconds = stallSecondsOf(stallSeconds);
    const client = (silenceSeconds: number, retries: number): Http =>
      new Http(
        { silenceSeconds, retries, route: (url) => proxyFor(url, env), describe: downloadFailed },
        scope,
        reporter,
      );
    this.clients = {
      full: client(seconds, 4),
      short: client(stallSeconds ? seconds : 10, 1),
      brief: client(Math.min(seconds, 5), 0),
    };
    this.rateLimit = new RateLimit(reporter, scope.signal);
  }

  get<T>(
    url: URL,
    consume: (answer: Answer) => Promise<T>,
    patience: Patience = "full",
    startAt: () => number = () => 0,
  ): Promise<T> {
    const http = this.clients[patience];
    const attempt = async (): Promise<T> => {
      const start = startAt();
      const headers = start > 0 ? { range: `bytes=${start}-` } : undefined;
      const answer = await http.send({ url, headers, authorization: basicAuthorization(url) });
      if (answer.status === 200 || (headers && answer.status === 206)) return consume(answer);
      await answer.text();
      throw answer.refusal();
    };
    const isLimited = this.limited && url.href.startsWith(this.limited.href);
    return http.retrying(isLimited ? () => this.rateLimit.respecting(attempt, patience === "brief") : attempt);
  }

  text(url: URL, patience?: Patience): Promise<string> {
    return this.get(url, (answer) => answer.text(), patience);
  }
}
