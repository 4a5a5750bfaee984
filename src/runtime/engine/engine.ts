import { statSync } from "node:fs";
import Docker from "dockerode";
import * as z from "zod";
import { Failure, GpuenvError, messageOf, systemCode } from "../../base/errors.ts";
import { openReply } from "./engine-calls.ts";

export type EngineName = "docker" | "podman";
export const engineTitles: Record<EngineName, string> = { docker: "Docker", podman: "Podman" };

export type Endpoint = { socketPath: string } | { host: string; port: number };

/** A Docker or Podman that has answered. */
export interface Engine {
  name: EngineName;
  client: Docker;
  endpoint: Endpoint;
  /** It runs as the caller, in a user namespace. */
  rootless: boolean;
  /** Docker from a snap, which is confined itself. */
  isSnap: boolean;
}

/** Asks who listens there: Podman also serves Docker's socket on many hosts. */
export async function greetEngine(endpoint: Endpoint, signal: AbortSignal, rootless?: boolean): Promise<Engine> {
  // Dockerode would fill in what is left out from DOCKER_HOST.
  const unset = "socketPath" in endpoint ? { host: undefined, protocol: "http" as const } : { socketPath: undefined };
  const client = new Docker({ ...unset, ...endpoint });
  const name = await nameOf(client, signal);
  const isSnap = name === "docker" && /^\/var\/snap\//.test(info.parse(await client.info()).DockerRootDir ?? "");
  return { name, client, endpoint, isSnap, rootless: rootless ?? (await isRootless(client, endpoint)) };
}

// Podman searches the host's package database for `version` and `info`, which takes longer than a whole run.

async function nameOf({ modem }: Docker, signal: AbortSignal): Promise<EngineName> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 30_000);
  const abortSignal = AbortSignal.any([signal, limit.signal]);
  const reply = await openReply(modem, { path: "/_ping", method: "GET", abortSignal }).finally(() =>
    clearTimeout(timer),
  );
  return reply.resume().headers["libpod-api-version"] ? "podman" : "docker";
}

const info = z.object({ SecurityOptions: z.array(z.string()).nullish(), DockerRootDir: z.string().nullish() });

async function isRootless(client: Docker, endpoint: Endpoint): Promise<boolean> {
  if ("socketPath" in endpoint) {
    const { uid } = statSync(endpoint.socketPath);
    if (uid === 0 || endpoint.socketPath.startsWith(`/run/user/${uid}/`)) return uid !== 0;
  }
  return info.parse(await client.info()).SecurityOptions?.includes("name=rootless") ?? false;
}

/** The HTTP status with which an engine turned a request down. */
export function httpStatus(error: unknown): number | undefined {
  return z.object({ statusCode: z.number() }).safeParse(error).data?.statusCode;
}

export function isConnectionLost(error: unknown): boolean {
  const code = systemCode(error) ?? "";
  const onConnect = z.object({ syscall: z.literal("connect") }).safeParse(error).success;
  return onConnect || ["ECONNRESET", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE"].includes(code);
}

/** Words an error of the engine's. Any other is handed back as it is. */
export function explainEngineError({ name, isSnap }: Engine, error: unknown): unknown {
  const title = engineTitles[name];
  if (error instanceof GpuenvError) return error;
  if (isConnectionLost(error)) {
    return new Failure("engine-lost", `${title} stopped answering before the work was done (${messageOf(error)})`, {
      hint: `start ${title} again and repeat the command, which also removes what this one had to leave there`,
      cause: error,
    });
  }
  if (httpStatus(error) === undefined) return error;
  const refused = engineRefused(name, messageOf(error).replace(/^\(HTTP code \d+\) .*? - /, ""));
  if (!isSnap || !refused.message.includes("bind source path")) return refused;
  return new Failure(refused.code, refused.message, {
    hint: "Docker from a snap sees few of the host's folders: keep the store, the project and volumes below your home",
  });
}

export function engineRefused(name: EngineName, complaint: string): Failure {
  return new Failure("engine-failed", `${engineTitles[name]} failed: ${complaint.trim()}`, {
    hint: `check that ${name} can run other containers and has disk space, or choose another --runtime`,
  });
}
