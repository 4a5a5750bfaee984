import { readFileSync } from "node:fs";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import type { ErrorJson } from "../../base/errors.ts";
import { type Answer, Http, untrusted } from "../../http/http.ts";
import { proxyFor } from "../../http/proxy.ts";
import { stallSecondsOf } from "../../http/stall-seconds.ts";
import type { FileServer } from "../checked-file.ts";
import type { IndexSettings } from "./index-settings.ts";
import type { PypiClientOptions } from "./pypi-client.ts";

/** The largest pages on PyPI have some tens of megabytes. */
const maxBodyBytes = 100e6;

function describe(address: string, problem: string): ErrorJson {
  const hints: [boolean, string][] = [
    [problem.startsWith(untrusted), "name the file of your certificate authority in PIP_CERT or SSL_CERT_FILE"],
    [/status 40[13]/.test(problem), "put your login into the index's address, or into ~/.netrc"],
  ];
  const usual = "check the network and HTTPS_PROXY and try again, or name another index in PIP_INDEX_URL";
  const hint = hints.find(([applies]) => applies)?.[1] ?? usual;
  return { code: "download-failed", message: `cannot download ${address}: ${problem}`, hint };
}

/** Gets pages and files from Python package indexes, with the user's logins, proxy and certificates. */
export class IndexHttp implements FileServer {
  readonly describe = describe;
  readonly mismatchHint = "the index or a proxy is damaged or has been tampered with; name another in PIP_INDEX_URL";
  private readonly http: Http;

  constructor(
    private readonly settings: IndexSettings,
    { env, stallSeconds, store, reporter }: PypiClientOptions,
  ) {
    const { proxy, certificates } = settings;
    const proxies = proxy ? { ...env, http_proxy: proxy, https_proxy: proxy } : env;
    const route = (url: URL): URL | undefined => proxyFor(url, proxies);
    const trust = certificates.length > 0 ? trusting(certificates) : undefined;
    const rules = { silenceSeconds: stallSecondsOf(stallSeconds), retries: 4, route, describe, trust };
    this.http = new Http(rules, store.scope, reporter);
  }

  /** `consume` gets a status of 200 or 206, and starts anew on each try. */
  ask<T>(url: URL, headers: () => Record<string, string>, consume: (answer: Answer) => Promise<T>): Promise<T> {
    return this.http.retrying(async () => {
      const answer = await this.http.send({
        url,
        headers: headers(),
        authorization: this.settings.authorizationFor(url),
      });
      if (answer.status === 200 || answer.status === 206) return consume(answer);
      await answer.text();
      throw answer.refusal();
    });
  }

  get<T>(url: URL, consume: (answer: Answer) => Promise<T>, _patience?: unknown, startAt = () => 0): Promise<T> {
    return this.ask(
      url,
      (): Record<string, string> => (startAt() > 0 ? { range: `bytes=${startAt()}-` } : {}),
      consume,
    );
  }
}

export async function bytesOf(answer: Answer): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of answer.body) {
    size += chunk.length;
    if (size > maxBodyBytes) throw answer.refusal(`it is larger than ${maxBodyBytes / 1e6} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function trusting(files: string[]): SecureContext {
  return createSecureContext({ ca: [...rootCertificates, ...files.map((file) => readFileSync(file))] });
}
