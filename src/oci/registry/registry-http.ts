import { type ErrorJson, Failure } from "../../base/errors.ts";
import { type HttpRules, untrusted } from "../../http/http.ts";
import { proxyFor } from "../../http/proxy.ts";
import { shownUrl } from "../../http/urls.ts";

function isLoopback({ hostname }: URL): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d+){3}$/.test(hostname);
}

/** TLS is required, unless the exchange stays on this machine or the user has waived it. */
export function allowsPlainHttp(url: URL, plainHttp: boolean): boolean {
  return plainHttp || isLoopback(url);
}

export function registryRules(plainHttp: boolean, env: NodeJS.ProcessEnv): HttpRules {
  const route = (url: URL): URL | undefined => {
    if (url.protocol === "https:" || (url.protocol === "http:" && allowsPlainHttp(url, plainHttp)))
      return isLoopback(url) ? undefined : proxyFor(url, env);
    throw new Failure("plain-http", `the registry sends us on to ${shownUrl(url)}, which has no TLS`, {
      hint: "pass --plain-http if that is as it should be",
    });
  };
  // A registry may be silent for long while it checks a large upload.
  return { silenceSeconds: 180, retries: 4, route, describe };
}

function describe(address: string, problem: string): ErrorJson {
  const message = `${address} failed: ${problem}`;
  if (problem.startsWith(untrusted))
    return {
      code: "registry-certificate",
      message,
      hint: "for a private certificate authority, set NODE_EXTRA_CA_CERTS to its file",
    };
  const hint =
    "check the registry's address, the network and HTTPS_PROXY, then try again; a registry with no TLS needs --plain-http";
  return { code: "registry-unreachable", message, hint };
}
