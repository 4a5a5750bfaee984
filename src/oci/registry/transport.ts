import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { Failure, messageOf, systemCode } from "../../base/errors.ts";
import { gpuenvVersion } from "../../base/installation.ts";
import { Dispatchers } from "../../http/dispatchers.ts";
import { proxyFor } from "../../http/proxy.ts";
import { shownUrl } from "../../http/urls.ts";
import { isLoopback } from "./reference.ts";

export interface Call {
  method: Dispatcher.HttpMethod;
  url: URL;
  headers?: Record<string, string | undefined>;
  /** A stream comes as a function, since a retry needs it anew. */
  body?: string | (() => Readable);
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: AsyncIterable<Buffer>;
  /** Reads the body, which must be small. */
  text(): Promise<string>;
}

/** A fault that another try may get past. */
export class PassingFault extends Failure {
  readonly retryAfterSeconds: number;

  constructor(url: URL, problem: string, details: { retryAfterSeconds?: number; cause?: unknown } = {}) {
    super("registry-unreachable", `${shownUrl(url)} failed: ${problem}`, {
      hint: "check the registry's address, the network and HTTPS_PROXY, then try again; a registry with no TLS needs --plain-http",
      cause: details.cause,
    });
    this.retryAfterSeconds = details.retryAfterSeconds ?? 0;
  }
}

const maxTextBytes = 4 * 1024 * 1024;
// A registry may be silent for long while it checks a large upload.
const silenceMs = 180_000;

/** Single HTTP exchanges. They use TLS, unless they stay on this machine or the user has waived it. */
export class Transport {
  private readonly env: NodeJS.ProcessEnv;
  private readonly plainHttp: boolean;
  private readonly dispatchers = new Dispatchers();

  constructor(env: NodeJS.ProcessEnv, plainHttp: boolean) {
    this.env = env;
    this.plainHttp = plainHttp;
  }

  allowsPlainHttp(url: URL): boolean {
    return this.plainHttp || isLoopback(url);
  }

  async send({ method, url, headers, body }: Call): Promise<Answer> {
    if (url.protocol !== "https:" && !(url.protocol === "http:" && this.allowsPlainHttp(url))) {
      throw new Failure("plain-http", `the registry sends us on to ${shownUrl(url)}, which has no TLS`, {
        hint: "pass --plain-http if that is as it should be",
      });
    }
    const dispatcher = await this.dispatchers.through(isLoopback(url) ? undefined : proxyFor(url, this.env), silenceMs);
    const response = await dispatcher
      .request({
        method,
        origin: url.origin,
        path: url.pathname + url.search,
        headers: { "user-agent": `gpuenv/${gpuenvVersion}`, ...headers },
        body: typeof body === "function" ? body() : body,
      })
      .catch((cause: unknown) => {
        throw networkFault(url, cause);
      });
    const chunks = guarded(url, response.body);
    const answer = {
      status: response.statusCode,
      headers: response.headers,
      body: chunks,
      text: () => textOf(url, chunks),
    };
    if (answer.status !== 429 && answer.status !== 408 && answer.status < 500) return answer;
    await response.body.dump();
    throw new PassingFault(url, `HTTP status ${answer.status}`, {
      retryAfterSeconds: Number(answer.headers["retry-after"]) || 0,
    });
  }
}

function networkFault(url: URL, cause: unknown): Failure {
  if (!/CERT|SIGNATURE/.test(systemCode(cause) ?? ""))
    return new PassingFault(url, messageOf(cause).trim() || `${systemCode(cause)}`, { cause });
  return new Failure("registry-certificate", `the certificate of ${url.host} is not trusted: ${messageOf(cause)}`, {
    hint: "for a private certificate authority, set NODE_EXTRA_CA_CERTS to its file",
  });
}

async function* guarded(url: URL, body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const chunks = body[Symbol.asyncIterator]();
  // Only the reading is guarded: an error that a consumer throws in here, such as a full disk, is not the network's.
  const next = (): Promise<IteratorResult<Buffer>> =>
    chunks.next().catch((cause: unknown) => {
      throw networkFault(url, cause);
    });
  try {
    for (let result = await next(); !result.done; result = await next()) yield result.value;
  } finally {
    await chunks.return?.();
  }
}

async function textOf(url: URL, body: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxTextBytes) throw new Failure("registry-answer", `${shownUrl(url)} is larger than the limit of 4 MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
