import * as z from "zod";
import { Failure, systemCode } from "../../base/errors.ts";
import { jsonOf } from "../../base/json-of.ts";
import type { Reporter } from "../../base/reporter.ts";
import { retrying } from "../../http/retrying.ts";
import { answerChallenge } from "./authorization.ts";
import { type Credentials, findCredentials } from "./credentials.ts";
import { loginHint, nameOf, type Repository } from "./reference.ts";
import { type Answer, type Call, PassingFault, Transport } from "./transport.ts";

export type Access = "pull" | "push";

const redirectLimit = 5;
const registryErrors = z.object({ errors: z.array(z.object({ code: z.string().regex(/^[A-Z_]{1,40}$/) })) });

/** Talks to one repository: finds its scheme, logs in when challenged, follows redirects and retries. */
export class Session {
  readonly repository: Repository;
  private readonly access: Access;
  private readonly env: NodeJS.ProcessEnv;
  private readonly reporter: Reporter;
  private readonly transport: Transport;
  private root: URL;
  private credentials: Credentials | undefined;
  private authorization: string | undefined;

  constructor(repository: Repository, access: Access, env: NodeJS.ProcessEnv, reporter: Reporter) {
    this.repository = repository;
    this.access = access;
    this.env = env;
    this.reporter = reporter;
    this.transport = new Transport(env, repository.plainHttp);
    this.root = new URL(`https://${repository.host === "docker.io" ? "registry-1.docker.io" : repository.host}/v2/`);
  }

  /** TLS is tried first even where plain HTTP is allowed. */
  async open(): Promise<void> {
    const ping = async (): Promise<unknown> => (await this.transport.send({ method: "GET", url: this.root })).text();
    if (this.transport.allowsPlainHttp(this.root)) {
      await ping().catch((error: unknown) => {
        if (!(error instanceof PassingFault)) throw error;
        if (systemCode(error.cause)) this.root = new URL(`http://${this.repository.host}/v2/`);
      });
    }
    await this.retrying(ping);
  }

  /** `path` lies below the repository, such as `manifests/latest`. */
  urlOf(path: string): URL {
    return new URL(`${this.repository.path}/${path}`, this.root);
  }

  retrying<T>(work: () => Promise<T>): Promise<T> {
    return retrying(work, {
      askedPause: (error) => (error instanceof PassingFault ? error.retryAfterSeconds : undefined),
      longestPauseSeconds: 60,
      reporter: this.reporter,
    });
  }

  /** Gives an answer whose status is 2xx or one of `accepted`. */
  async send(call: Call, accepted: number[] = []): Promise<Answer> {
    let answer = await this.follow(call);
    if (answer.status === 401) {
      await answer.text();
      this.credentials ??= await findCredentials(this.repository, this.env);
      const scope = `repository:${this.repository.path}:${this.access === "push" ? "pull,push" : "pull"}`;
      this.authorization = await answerChallenge(
        String(answer.headers["www-authenticate"]),
        scope,
        this.credentials,
        this.transport,
      );
      if (!this.authorization) throw this.denied(401);
      answer = await this.follow(call);
    }
    const { status } = answer;
    if ((status >= 200 && status < 300) || accepted.includes(status)) return answer;
    // Only the codes are shown: a registry's free text could quote the request's credentials.
    const codes = registryErrors.safeParse(jsonOf(await answer.text())).data?.errors.map(({ code }) => code) ?? [];
    if (status === 401 || status === 403) throw this.denied(status);
    const what = `${call.method} ${call.url.pathname}`;
    throw new Failure(
      "registry-refused",
      `${this.repository.host} answered ${[status, ...new Set(codes)].join(" ")} to ${what}`,
      {
        hint: "check that this is an OCI registry, and that the repository exists or may be created",
      },
    );
  }

  private async follow(call: Call): Promise<Answer> {
    let { url } = call;
    for (let hops = 0; ; hops++) {
      // Blobs often lie with another host, which must not see the login.
      const isRegistry = url.origin === this.root.origin;
      const headers = { ...call.headers, authorization: isRegistry ? this.authorization : undefined };
      const answer = await this.transport.send({ ...call, url, headers });
      const { location } = answer.headers;
      // Nor may it ask for it.
      if (answer.status === 401 && !isRegistry) return { ...answer, status: 403 };
      if (answer.status < 300 || answer.status >= 400 || !location || hops === redirectLimit) return answer;
      await answer.text();
      url = new URL(location, url);
    }
  }

  private denied(status: number): Failure {
    const who = this.credentials ? `with the login from ${this.credentials.origin}` : "with no login";
    const right = this.access === "push" ? "push to" : "pull from";
    return new Failure(
      "registry-login",
      `you may not ${right} ${nameOf(this.repository)} ${who} (HTTP status ${status})`,
      {
        hint: loginHint(this.repository.host),
      },
    );
  }
}
