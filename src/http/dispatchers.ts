import type { Dispatcher } from "undici";
import { messageOf, systemCode } from "../base/errors.ts";
import { basicAuthorization } from "./urls.ts";

/** Makes each pool when it is first asked for, and keeps it. */
export class Dispatchers {
  private readonly made = new Map<string, Promise<Dispatcher>>();

  through(proxy: URL | undefined, timeout: number): Promise<Dispatcher> {
    const key = `${proxy} ${timeout}`;
    const dispatcher = this.made.get(key) ?? createDispatcher(proxy, timeout);
    this.made.set(key, dispatcher);
    return dispatcher;
  }

  destroy(): void {
    for (const dispatcher of this.made.values()) dispatcher.then((one) => one.destroy()).catch(() => {});
  }
}

/** A pool of kept connections, direct or through a proxy, that gives up on any step after `timeout` ms of silence. */
async function createDispatcher(proxy: URL | undefined, timeout: number): Promise<Dispatcher> {
  const { Agent, Pool, ProxyAgent } = await import("undici");
  const limits = { headersTimeout: timeout, bodyTimeout: timeout };
  const connect = { timeout };
  if (!proxy) return new Agent({ ...limits, connect });

  const pool = (origin: string | URL, options: object): Dispatcher => new Pool(origin, { ...options, ...limits });
  return new ProxyAgent({
    uri: proxy.origin,
    token: basicAuthorization(proxy),
    // Caching proxies refuse a tunnel for plain HTTP.
    proxyTunnel: false,
    proxyTls: connect,
    requestTls: { timeout },
    factory: pool,
    clientFactory: (origin, options) => failingForGood(pool(origin, options)),
  });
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
