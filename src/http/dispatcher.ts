import type { SecureContext } from "node:tls";
import type { Dispatcher } from "undici";
import { messageOf, systemCode } from "../base/errors.ts";
import { basicAuthorization } from "./urls.ts";

/**
 * A pool of kept connections, direct or through a proxy, that gives up on any step after `timeout` ms of silence.
 * `signal` ends its transfers, and the connections that are still being made.
 */
export async function createDispatcher(
  proxy: URL | undefined,
  timeout: number,
  signal: AbortSignal,
  secureContext?: SecureContext,
): Promise<Dispatcher> {
  const { Agent, Pool, ProxyAgent } = await import("undici");
  signal.throwIfAborted();
  const limits = { headersTimeout: timeout, bodyTimeout: timeout };
  const connect = { timeout, signal, secureContext };
  const pool = (origin: string | URL, options: object): Dispatcher => new Pool(origin, { ...options, ...limits });
  const dispatcher = proxy
    ? new ProxyAgent({
        uri: proxy.origin,
        token: basicAuthorization(proxy),
        // Caching proxies refuse a tunnel for plain HTTP.
        proxyTunnel: false,
        proxyTls: connect,
        requestTls: { timeout, secureContext },
        factory: pool,
        clientFactory: (origin, options) => failingForGood(pool(origin, options)),
      })
    : new Agent({ ...limits, connect });
  signal.addEventListener("abort", () => dispatcher.destroy().catch(() => {}));
  return dispatcher;
}

/** When a proxy hangs up on CONNECT, undici takes the error for a passing one and asks again at once, without end. */
function failingForGood(pool: Dispatcher): Dispatcher {
  const connect = pool.connect.bind(pool);
  return Object.assign(pool, {
    connect: (options: Dispatcher.ConnectOptions) =>
      connect(options).catch((cause: unknown) => {
        throw systemCode(cause) === "UND_ERR_SOCKET" ? new Error(messageOf(cause), { cause }) : cause;
      }),
  });
}
