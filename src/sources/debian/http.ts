import * as z from "zod";
import { Failure, messageOf, Refusal, systemCode } from "../../base/errors.ts";
import { gpuenvVersion } from "../../base/installation.ts";
import type { Reporter } from "../../base/reporter.ts";
import { Dispatchers } from "../../http/dispatchers.ts";
import { proxyFor } from "../../http/proxy.ts";
import { retrying } from "../../http/retrying.ts";
import { basicAuthorization, shownUrl } from "../../http/urls.ts";

/** A fault of the network or the server, as opposed to one of the disk or of the content. */
export class TransferError extends Failure {
  readonly status: number | undefined;
  readonly retryAfterSeconds: number;

  constructor(url: URL, problem: string, status?: number, retryAfterSeconds = 0) {
    super("download-failed", `cannot download ${shownUrl(url)}: ${problem}`, {
      hint: "check the network and HTTP(S)_PROXY and try again, or set GPUENV_MIRROR to another Debian mirror",
    });
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }

  get mayPass(): boolean {
    return this.status === undefined || this.status >= 500 || this.status === 408 || this.status === 429;
  }
}

export function isGone(error: unknown): boolean {
  return error instanceof TransferError && (error.status === 404 || error.status === 410);
}

/** The security archive's address may be a guess, and some servers answer 403 for a folder that they do not have. */
export function isGoneOrForbidden(error: unknown): boolean {
  return isGone(error) || (error instanceof TransferError && error.status === 403);
}

/** `brief` is for a server that gpuenv can do without: one try, and a short wait. */
export type Patience = "full" | "brief";

const redirectLimit = 10;
const briefSeconds = 5;

/** GET, with proxies, redirects, kept connections, a limit on silence, and retries. */
export class Http {
  private readonly env: NodeJS.ProcessEnv;
  private readonly reporter: Reporter;
  private readonly dispatchers = new Dispatchers();
  private readonly closing = new AbortController();

  constructor(env: NodeJS.ProcessEnv, reporter: Reporter) {
    this.env = env;
    this.reporter = reporter;
  }

  /** `consume` starts anew on each try. Of its errors, only a `TransferError` is retried. */
  async get<T>(
    url: URL,
    consume: (body: AsyncIterable<Buffer>) => Promise<T>,
    patience: Patience = "full",
  ): Promise<T> {
    const seconds = Math.min(stallSeconds(this.env), patience === "brief" ? briefSeconds : Infinity);
    const askedPause = (error: unknown): number | undefined => {
      this.closing.signal.throwIfAborted();
      const mayPass = error instanceof TransferError && error.mayPass && patience === "full";
      return mayPass ? error.retryAfterSeconds : undefined;
    };
    return retrying(() => consume(this.body(url, seconds)), {
      askedPause,
      longestPauseSeconds: seconds,
      reporter: this.reporter,
    });
  }

  /** A small file of unknown size. */
  text(url: URL, patience?: Patience): Promise<string> {
    const collect = async (body: AsyncIterable<Buffer>): Promise<string> => {
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of body) {
        size += chunk.length;
        if (size > 10e6) throw new TransferError(url, "it is larger than 10 MB", 200);
        chunks.push(chunk);
      }
      return Buffer.concat(chunks).toString();
    };
    return this.get(url, collect, patience);
  }

  /** Ends the transfers that are under way, and fails later ones. */
  close(): void {
    this.closing.abort();
    this.dispatchers.destroy();
  }

  private async *body(start: URL, seconds: number): AsyncGenerator<Buffer> {
    let proxy: URL | undefined;
    const fault = (problem: string, status?: number, retryAfterSeconds?: number): TransferError =>
      new TransferError(
        start,
        problem + (proxy ? `, through the proxy ${proxy.origin}` : ""),
        status,
        retryAfterSeconds,
      );
    try {
      let url = start;
      for (let hops = 0; hops <= redirectLimit; hops++) {
        proxy = proxyFor(url, this.env);
        const dispatcher = await this.dispatchers.through(proxy, Math.ceil(seconds * 1000));
        this.closing.signal.throwIfAborted();
        const { statusCode, headers, body } = await dispatcher.request({
          method: "GET",
          origin: url.origin,
          path: url.pathname + url.search,
          headers: {
            "user-agent": `gpuenv/${gpuenvVersion}`,
            // Credentials do not follow a redirect to another server.
            authorization: url.origin === start.origin ? basicAuthorization(start) : undefined,
          },
        });
        if (statusCode === 200) return yield* body;
        await body.dump();
        if (statusCode < 300 || statusCode >= 400 || typeof headers.location !== "string") {
          throw fault(`HTTP status ${statusCode}`, statusCode, Number(headers["retry-after"]) || 0);
        }
        url = new URL(headers.location, url);
      }
      throw fault(`more than ${redirectLimit} redirects`, 302);
    } catch (error) {
      if (error instanceof TransferError || error instanceof Refusal) throw error;
      const code = systemCode(error) ?? "";
      if (/^UND_ERR_.*TIMEOUT$/.test(code)) throw fault(`the server stalled for ${seconds} s`);
      throw fault(messageOf(error) || code);
    }
  }
}

function stallSeconds({ GPUENV_STALL_SECONDS: text }: NodeJS.ProcessEnv): number {
  const { data } = z.coerce
    .number()
    .min(0.001)
    .max(86_400)
    .safeParse(text || 30);
  if (data) return data;
  throw new Refusal(
    "bad-setting",
    `GPUENV_STALL_SECONDS is ${JSON.stringify(text)}, which is not a number of seconds`,
    {
      hint: "set it to a number above 0 and up to 86400, or unset it",
    },
  );
}
