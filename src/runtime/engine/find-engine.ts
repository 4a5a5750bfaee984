import { join } from "node:path";
import { Failure, messageOf, Refusal, systemCode } from "../../base/errors.ts";
import type { RuntimeServices } from "../runtime.ts";
import { type Endpoint, type Engine, type EngineName, engineTitles, greetEngine, httpStatus } from "./engine.ts";
import { startPodmanService } from "./podman-service.ts";

export type EngineChoice = EngineName | "auto";

type Finding = Pick<RuntimeServices, "env" | "store">;

interface Candidate {
  label: string;
  connect(): Promise<Engine>;
}

const hostVariables: Record<EngineName, string> = { docker: "DOCKER_HOST", podman: "CONTAINER_HOST" };

export async function findEngine(choice: EngineChoice, services: Finding): Promise<Engine> {
  const problems: string[] = [];
  for (const { label, connect } of candidates(choice, services)) {
    try {
      return await connect();
    } catch (error) {
      problems.push(`${label}: ${describe(error)}`);
    }
  }
  const title = choice === "auto" ? "Docker or Podman" : engineTitles[choice];
  const variables = choice === "auto" ? "DOCKER_HOST or CONTAINER_HOST" : hostVariables[choice];
  throw new Failure("no-engine", `no ${title} answers (${problems.join("; ")})`, {
    hint: problems.some((problem) => problem.endsWith(denied))
      ? "get access to that socket (for Docker: sudo usermod -aG docker $USER, then log in again)"
      : `install and start ${title}, or set ${variables} to its socket, as in unix:///path/to/socket`,
  });
}

const denied = "permission denied";

const usualProblems: Record<string, string> = {
  ENOENT: "not there",
  ECONNREFUSED: "not running",
  EACCES: denied,
  ABORT_ERR: "no answer in time",
};

function describe(error: unknown): string {
  if (httpStatus(error) !== undefined) return "not an engine";
  return usualProblems[systemCode(error) ?? ""] ?? messageOf(error);
}

/** An engine that the user has named is never passed over for one that merely happens to run. */
function candidates(choice: EngineChoice, { env, store }: Finding): Candidate[] {
  const at = (label: string, endpoint: Endpoint): Candidate => ({
    label,
    connect: () => greetEngine(endpoint, store.scope.signal),
  });
  const names: EngineName[] = choice === "auto" ? ["docker", "podman"] : [choice];
  const named = names.flatMap((name) => {
    const address = env[hostVariables[name]];
    return address ? [at(`${hostVariables[name]}=${address}`, endpointOf(hostVariables[name], address))] : [];
  });
  if (named.length > 0) return named;

  const userFolder = env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`;
  const sockets: Record<EngineName, string[]> = {
    docker: ["/var/run/docker.sock", join(userFolder, "docker.sock")],
    podman: [join(userFolder, "podman/podman.sock"), "/run/podman/podman.sock"],
  };
  const program = { label: "the podman program", connect: () => startPodmanService(store, env) };
  return [
    ...names.flatMap((name) => sockets[name]).map((socketPath) => at(socketPath, { socketPath })),
    ...(names.includes("podman") ? [program] : []),
  ];
}

function endpointOf(variable: string, address: string): Endpoint {
  const socketPath = /^unix:(?:\/\/)?(.+)$/.exec(address)?.[1];
  if (socketPath) return { socketPath };
  const [, host, port] = /^tcp:\/\/([^:/]+):(\d+)\/?$/.exec(address) ?? [];
  if (host) return { host, port: Number(port) };
  throw new Refusal("engine-address", `${variable}=${address} is neither unix://PATH nor tcp://HOST:PORT`, {
    hint: `the engine must run on this machine, since it mounts your folders and your card: change or unset ${variable}`,
  });
}
