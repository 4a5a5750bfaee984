import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import type { SecureContext } from "node:tls";
import pRetry from "p-retry";
import type { Dispatcher } from "undici";
import { type ErrorJson, Failure, messageOf, systemCode } from "../base/errors.ts";
import { gpuenvVersion } from "../base/installation.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Scope } from "../base/scope.ts";
import { createDispatcher } from "./dispatcher.ts";
import { shownUrl } from "./urls.ts";

/** How one kind of server is dealt with. */
export interface HttpRules {
  silenceSeconds: number;
  retries: number;
  /** The proxy for an address, if any. It throws for an address that must not be asked. */
  route(url: URL): URL | undefined;
  describe(address: string, problem: string): ErrorJson;
  /** Takes the place of Node's own certificates. */
  trust?: SecureContext;
}

export interface Call {
  method?: Dispatcher.HttpMethod;
  url: URL;
  headers?: Record<string, string>;
  /** It does not follow a redirect to another server. */
  authorization?: string;
  /** A stream comes as a function, since a retry needs it anew. */
  body?: string | (() => Readable);
}

export interface Answer {
  /** After any redirects. */
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  body: AsyncIterable<Buffer>;
  /** Reads the body, which must be small. */
  text(): Promise<string>;
  /** The error for a status that the caller cannot use. */
  refusal(problem?: string): TransferError;
}

/** `isFinal` marks a passing fault that has been waited on for long enough. */
type Circumstances = { status?: number; retryAfterSeconds?: number; isFinal?: boolean; cause?: unknown };

/** A fault of the network or the server, as opposed to one of the disk or of the content. */
export class TransferError extends Failure {
  constructor(
    { code, message, hint }: ErrorJson,
    readonly seen: Circumstances = {},
  ) {
    super(code, message, { hint, cause: seen.cause });
  }
}

const isTemporary = ({ status, isFinal }: Circumstances): boolean =>
  !isFinal && (!status || status >= 500 || status === 408 || status === 429);
const redirectLimit = 10;
const maxTextBytes = 10e6;

/** HTTP with proxies, redirects, kept connections, a limit on silence, and retries. It ends with its scope. */
export class Http {
  private readonly dispatchers = new Map<string | undefined, Promise<Dispatcher>>();

  constructor(
    private readonly rules: HttpRules,
    private readonly scope: Scope,
    private readonly reporter: Reporter,
  ) {}

  /** Starts `work` anew after a temporary `TransferError`, with growing pauses. */
  retrying<T>(work: () => Promise<T>): Promise<T> {
    const { retries, silenceSeconds } = this.rules;
    const { signal } = this.scope;
    const shouldRetry = async ({ error }: { error: Error }): Promise<boolean> => {
      if (!(error instanceof TransferError) || !isTemporary(error.seen) || isUntrusted(error.cause)) return false;
      this.reporter.note(`${error.message}; trying again`);
      return setTimeout(1000 * Math.min(error.seen.retryAfterSeconds || 0, silenceSeconds), true, { signal });
    };
    return pRetry(work, { retries, minTimeout: 250, maxTimeout: 1000 * silenceSeconds, shouldRetry, signal });
  }

  /** One try. A status that another try may get past is thrown. */
  async send(call: Call): Promise<Answer> {
    for (let url = call.url, hops = 0; ; hops++) {
      const answer = await this.exchange(call, url);
      const { status, headers } = answer;
      const next = status >= 300 && status < 400 && headers.location;
      if (!next && !isTemporary(answer)) return answer;
      await answer.text();
      if (!next || !URL.canParse(next, url.href)) throw answer.refusal();
      if (hops === redirectLimit) throw answer.refusal(`more than ${redirectLimit} redirects`);
      url = new URL(next, url);
    }
  }

  private async exchange(call: Call, url: URL): Promise<Answer> {
    const { route, describe, silenceSeconds } = this.rules;
    const { signal } = this.scope;
    const proxy = route(url);
    const through = proxy ? `, through the proxy ${proxy.origin}` : "";
    const fault = (problem: string, seen: Circumstances): TransferError =>
      new TransferError(describe(shownUrl(call.url), problem + through), seen);
    const fail = (cause: unknown): never => {
      signal.throwIfAborted();
      const [code, message] = [systemCode(cause) ?? "", messageOf(cause).trim()];
      if (/^UND_ERR_.*TIMEOUT$/.test(code)) throw fault(`the server stalled for ${silenceSeconds} s`, { cause });
      throw fault(isUntrusted(cause) ? `${untrusted} (${message})` : message || code, { cause });
    };
    const authorization = url.origin === call.url.origin ? call.authorization : undefined;
    const response = await (await this.dispatcherFor(proxy))
      .request({
        method: call.method ?? "GET",
        origin: url.origin,
        path: url.pathname + url.search,
        headers: { "user-agent": `gpuenv/${gpuenvVersion}`, ...call.headers, authorization },
        body: typeof call.body === "function" ? call.body() : call.body,
      })
      .catch(fail);
    const { statusCode: status, headers } = response;
    response.body.on("error", () => {});
    const body = guarded(response.body, fail);
    async function* bounded(): AsyncGenerator<Buffer> {
      let size = 0;
      for await (const chunk of body) {
        size += chunk.length;
        if (size > maxTextBytes) throw fault("it is larger than 10 MB", { status });
        yield chunk;
      }
    }
    const refusal = (problem = `HTTP status ${status}`): TransferError =>
      fault(problem, { status, retryAfterSeconds: secondsUntil(String(headers["retry-after"])) });
    return { url, status, headers, body, text: () => text(bounded()), refusal };
  }

  private dispatcherFor(proxy: URL | undefined): Promise<Dispatcher> {
    this.scope.signal.throwIfAborted();
    const timeout = Math.ceil(this.rules.silenceSeconds * 1000);
    const dispatcher =
      this.dispatchers.get(proxy?.href) ?? createDispatcher(proxy, timeout, this.scope.signal, this.rules.trust);
    this.dispatchers.set(proxy?.href, dispatcher);
    return dispatcher;
  }
}

/** Retry-After is a number of seconds or a date. */
function secondsUntil(retryAfter: string): number {
  return /^\d+$/.test(retryAfter) ? Number(retryAfter) : Math.max(0, (Date.parse(retryAfter) - Date.now()) / 1000);
}

/** How the problem begins that `describe` is given for a bad certificate. */
export const untrusted = "its certificate is not trusted";
const isUntrusted = (cause: unknown): boolean => /CERT|SIGNATURE/.test(systemCode(cause) ?? "");

/** Only the reading is guarded: an error that a consumer throws in here, such as a full disk, is not the network's. */
async function* guarded(body: Readable, fail: (cause: unknown) => never): AsyncGenerator<Buffer> {
  const chunks = body[Symbol.asyncIterator]();
  try {
    for (let next = await chunks.next().catch(fail); !next.done; next = await chunks.next().catch(fail))
      yield next.value;
  } finally {
    await chunks.return?.();
  }
}
