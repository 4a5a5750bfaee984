import { BlockList, isIP } from "node:net";
import { urlSetting } from "./urls.ts";

/** The proxy that the environment names for an address. Lower-case variables win, as in curl and apt. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined {
  const lower = url.protocol === "https:" ? "https_proxy" : "http_proxy";
  const variable = [lower, lower.toUpperCase()].find((name) => env[name]);
  const proxy = variable && env[variable];
  const exceptions = (env.no_proxy || env.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
  if (!proxy || exceptions.some((exception) => exception && covers(exception, url))) return undefined;
  return urlSetting(variable, proxy.includes("://") ? proxy : `http://${proxy}`, "http://proxy.example.org:3128");
}

function covers(exception: string, url: URL): boolean {
  if (exception === "*") return true;
  const address = url.hostname.replace(/^\[|\]$/g, "");
  const [, network = "", bits] = /^(.+)\/(\d+)$/.exec(exception) ?? [];
  if (isIP(network)) return isInNetwork(address, network, Number(bits));
  const domain = exception.replace(/^\*?\./, "");
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return [address, url.hostname, `${url.hostname}:${port}`].some((host) => `.${host}`.endsWith(`.${domain}`));
}

function isInNetwork(address: string, network: string, bits: number): boolean {
  const [family, width] = isIP(network) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const list = new BlockList();
  list.addSubnet(network, Math.min(bits, width), family);
  return list.check(address, family);
}
