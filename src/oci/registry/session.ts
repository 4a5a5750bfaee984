import * as z from "zod";
import { Failure, systemCode } from "../../base/errors.ts";
import { jsonOf } from "../../base/json-of.ts";
import type { Reporter } from "../../base/reporter.ts";
import type { Scope } from "../../base/scope.ts";
import { type Answer, type Call, Http, TransferError } from "../../http/http.ts";
import { answerChallenge } from "./authorization.ts";
import { type Credentials, findCredentials } from "./credentials.ts";
import { loginHint, nameOf, type Repository } from "./reference.ts";
import { allowsPlainHttp, registryRules } from "./registry-http.ts";

export type Access = "pull" | "push";

export interface RegistryServices {
  /** For proxies and logins. */
  env: NodeJS.ProcessEnv;
  scope: Scope;
  reporter: Reporter;
}

const registryErrors = z.object({ errors: z.array(z.object({ code: z.string().regex(/^[A-Z_]{1,40}$/) })) });

/** Talks to one repository: finds its scheme, and logs in when challenged. */
export class Session {
  readonly http: Http;
  private root: URL;
  private credentials: Credentials | undefined;
  private authorization: string | undefined;

  constructor(
    readonly repository: Repository,
    private readonly access: Access,
    private readonly services: RegistryServices,
  ) {
    this.http = new Http(registryRules(repository.plainHttp, services.env), services.scope, services.reporter);
    this.root = new URL(`https://${repository.host === "docker.io" ? "registry-1.docker.io" : repository.host}/v2/`);
  }

  /** TLS is tried first even where plain HTTP is allowed. */
  async open(): Promise<void> {
    const ping = async (): Promise<unknown> => (await this.http.send({ url: this.root })).text();
    if (allowsPlainHttp(this.root, this.repository.plainHttp)) {
      await ping().catch((error: unknown) => {
        if (!(error instanceof TransferError) || error.code === "registry-certificate") throw error;
        if (systemCode(error.cause)) this.root = new URL(`http://${this.repository.host}/v2/`);
      });
    }
    await this.http.retrying(ping);
  }

  /** `path` lies below the repository, such as `manifests/latest`. */
  urlOf(path: string): URL {
    return new URL(`${this.repository.path}/${path}`, this.root);
  }

  /** Gives an answer whose status is 2xx or one of `accepted`. */
  async send(call: Call, accepted: number[] = []): Promise<Answer> {
    let answer = await this.sendOnce(call);
    if (answer.status === 401) {
      await answer.text();
      this.credentials ??= await findCredentials(this.repository, this.services);
      const scope = `repository:${this.repository.path}:${this.access === "push" ? "pull,push" : "pull"}`;
      this.authorization = await answerChallenge(
        String(answer.headers["www-authenticate"]),
        scope,
        this.credentials,
        this.http,
      );
      if (!this.authorization) throw this.denied(401);
      answer = await this.sendOnce(call);
    }
    const { status } = answer;
    if ((status >= 200 && status < 300) || accepted.includes(status)) return answer;
    // Only the codes are shown: a registry's free text could quote the request's credentials.
    const codes = registryErrors.safeParse(jsonOf(await answer.text())).data?.errors.map(({ code }) => code) ?? [];
    if (status === 401 || status === 403) throw this.denied(status);
    const what = `${call.method ?? "GET"} ${call.url.pathname}`;
    const message = `${this.repository.host} answered ${[status, ...new Set(codes)].join(" ")} to ${what}`;
    throw new Failure("registry-refused", message, {
      hint: "check that this is an OCI registry, and that the repository exists or may be created",
    });
  }

  /** Blobs often lie with another host, which may neither see the login nor ask for it. */
  private async sendOnce(call: Call): Promise<Answer> {
    const isRegistry = ({ origin }: URL): boolean => origin === this.root.origin;
    const answer = await this.http.send({
      ...call,
      authorization: isRegistry(call.url) ? this.authorization : undefined,
    });
    return answer.status === 401 && !isRegistry(answer.url) ? { ...answer, status: 403 } : answer;
  }

  private denied(status: number): Failure {
    const who = this.credentials ? `with the login from ${this.credentials.origin}` : "with no login";
    const right = this.access === "push" ? "push to" : "pull from";
    const message = `you may not ${right} ${nameOf(this.repository)} ${who} (HTTP status ${status})`;
    return new Failure("registry-login", message, {
      hint: loginHint(this.repository.host),
    });
  }
}
