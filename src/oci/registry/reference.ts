import { Refusal } from "../../base/errors.ts";

/** A repository in a registry, such as `ghcr.io/owner/gpuenv`. */
export interface Repository {
  /** With its port, if any. */
  host: string;
  path: string;
  /** The user wrote `http://` before it. */
  plainHttp: boolean;
}

const hostPattern = /^([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(:\d{1,5})?$/i;
const pathPartPattern = /^[a-z0-9]+(?:(?:\.|__?|-+)[a-z0-9]+)*$/;
const versionPattern = /^(?::(\w[\w.-]{0,127}))?(?:@(sha256:[0-9a-f]{64}))?$/;

/** `version` is the tag or digest after the repository, where there is one. */
export function parseReference(text: string): { repository: Repository; version?: string } {
  const [, scheme, rest = ""] = /^(?:(https?|docker|oci):\/\/)?(.*?)\/?$/s.exec(text.trim()) ?? [];
  if (rest.replace(/@sha256:[0-9a-f]*$/, "").includes("@")) {
    throw new Refusal("bad-repository", "the repository must not hold a user name or password", {
      hint: loginHint("REGISTRY"),
    });
  }
  const refuse = (problem: string): never => {
    throw new Refusal("bad-repository", `${JSON.stringify(text)} is not a repository: ${problem}`, {
      hint: "write it as HOST/PATH, such as ghcr.io/owner/gpuenv, docker.io/owner/gpuenv or localhost:5000/gpuenv",
    });
  };
  const [, host = "", path = "", suffix = ""] = /^([^/]*)\/([^:@]*)(.*)$/s.exec(rest) ?? [];
  const isHost =
    hostPattern.test(host) && URL.canParse(`https://${host}`) && (/[.:]/.test(host) || host === "localhost");
  if (!isHost) refuse("it does not begin with a registry's host and a slash");
  if (path.length > 255 || !path.split("/").every((part) => pathPartPattern.test(part))) {
    refuse("its path takes lower-case letters and digits, with . _ - or / between them");
  }
  const [, tag, digest] = versionPattern.exec(suffix) ?? refuse("its tag or digest is malformed");
  return { repository: { host: host.toLowerCase(), path, plainHttp: scheme === "http" }, version: digest ?? tag };
}

export function nameOf({ host, path }: Repository): string {
  return `${host}/${path}`;
}

export function loginHint(host: string): string {
  return `run docker login ${host} or podman login ${host}, or set GPUENV_REGISTRY_USERNAME and GPUENV_REGISTRY_PASSWORD`;
}

export interface Pushed {
  /** With the moving tag. */
  reference: string;
  immutableReference: string;
  digest: string;
  /** Of layers. */
  uploadedBytes: number;
}
