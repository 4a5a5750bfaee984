import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import { Failure, Refusal } from "../../base/errors.ts";
import { jsonOf } from "../../base/json-of.ts";
import type { Scope } from "../../base/scope.ts";
import { loginHint, nameOf, type Repository } from "./reference.ts";

export interface Credentials {
  username: string;
  secret: string;
  /** The secret is an OAuth refresh token, as some registries' logins store it. */
  isRefreshToken: boolean;
  /** Where they came from, for messages. */
  origin: string;
}

type Search = { env: NodeJS.ProcessEnv; scope: Scope };

const login = z.object({
  auth: z.string().optional(),
  username: z.string().optional(),
  password: z.string().optional(),
  identitytoken: z.string().optional(),
});

const authFile = z.object({
  auths: z.record(z.string(), login).nullish(),
  credHelpers: z.record(z.string(), z.string()).nullish(),
  credsStore: z.string().optional(),
});

const helperAnswer = z.object({ Username: z.string(), Secret: z.string() });

/** From the environment, else from the first of Podman's and Docker's files that knows the registry. */
export async function findCredentials(repository: Repository, search: Search): Promise<Credentials | undefined> {
  const { env } = search;
  const { GPUENV_REGISTRY_USERNAME: username, GPUENV_REGISTRY_PASSWORD: secret } = env;
  if (username && secret)
    return { username, secret, isRefreshToken: false, origin: "GPUENV_REGISTRY_USERNAME and GPUENV_REGISTRY_PASSWORD" };
  if (username || secret) {
    const message = `GPUENV_REGISTRY_${username ? "PASSWORD" : "USERNAME"} is not set, and the other one is`;
    throw new Refusal("bad-setting", message, {
      hint: "set both GPUENV_REGISTRY_USERNAME and GPUENV_REGISTRY_PASSWORD, or neither",
    });
  }
  for (const file of authFiles(env).filter((path) => existsSync(path))) {
    const found = await fromFile(file, repository, search);
    if (found) return found;
  }
  return undefined;
}

function authFiles(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME || homedir();
  const runtimeFile = env.XDG_RUNTIME_DIR
    ? join(env.XDG_RUNTIME_DIR, "containers/auth.json")
    : `/run/containers/${process.getuid?.()}/auth.json`;
  const podman = [runtimeFile, join(env.XDG_CONFIG_HOME || join(home, ".config"), "containers/auth.json")];
  // A file that a variable names goes before those that are there by default.
  const named = [env.REGISTRY_AUTH_FILE, env.DOCKER_CONFIG && join(env.DOCKER_CONFIG, "config.json")];
  return [
    ...named.flatMap((file) => file || []),
    ...podman,
    ...(env.DOCKER_CONFIG ? [] : [join(home, ".docker/config.json")]),
  ];
}

async function fromFile(file: string, repository: Repository, search: Search): Promise<Credentials | undefined> {
  // No parser's message is passed on, since it would quote the file.
  const content = authFile.safeParse(jsonOf(readFileSync(file, "utf8").trim() || "{}")).data;
  if (!content)
    throw new Refusal("bad-auth-file", `${file} is not a valid file of registry logins`, {
      hint: `remove it, then ${loginHint(repository.host)}`,
    });

  const server = repository.host === "docker.io" ? "https://index.docker.io/v1/" : repository.host;
  const helper = content.credHelpers?.[server] ?? content.credHelpers?.[repository.host] ?? content.credsStore;
  const helped = helper && (await fromHelper(helper, server, search));
  if (helped) return helped;

  // Podman can hold a login for a namespace, and the longest match wins.
  const [, entry] =
    Object.entries(content.auths ?? {})
      .map(([key, value]) => [scopeOf(key), value] as const)
      .filter(([scope]) => `${nameOf(repository)}/`.startsWith(`${scope}/`))
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  const [, username = entry?.username ?? "", password = entry?.password] =
    /^([^:]*):(.*)$/s.exec(Buffer.from(entry?.auth ?? "", "base64").toString()) ?? [];
  const secret = entry?.identitytoken || password;
  return secret ? { username, secret, isRefreshToken: Boolean(entry?.identitytoken), origin: file } : undefined;
}

function scopeOf(key: string): string {
  return key.replace(/^https?:\/\/([^/]*).*$/, "$1").replace(/^(index|registry-1)\.docker\.io/, "docker.io");
}

async function fromHelper(name: string, server: string, { env, scope }: Search): Promise<Credentials | undefined> {
  const program = `docker-credential-${name}`;
  const result = await execa(program, ["get"], {
    input: server,
    env,
    extendEnv: false,
    reject: false,
    timeout: 120_000,
    cancelSignal: scope.signal,
    // It would install signal handlers.
    cleanup: false,
  });
  if (result.failed && /not found/i.test(result.stdout ?? "")) return undefined;
  const answer = result.failed ? undefined : helperAnswer.safeParse(jsonOf(result.stdout)).data;
  if (!answer) {
    const problem = result.code === "ENOENT" ? "is not installed" : "gave no login";
    throw new Failure("credential-helper", `the credential helper ${program} ${problem}`, {
      hint: `mend it (try: echo ${server} | ${program} get), or set GPUENV_REGISTRY_USERNAME and GPUENV_REGISTRY_PASSWORD`,
    });
  }
  const { Username: username, Secret: secret } = answer;
  return secret ? { username, secret, isRefreshToken: username === "<token>", origin: program } : undefined;
}
