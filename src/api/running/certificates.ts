import { realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { entriesOf, textOf } from "../../host/system-files.ts";
import type { Settings } from "../settings.ts";
import type { HostFolder, Provision } from "./host-folder.ts";

const maxBundleBytes = 4 * 1024 * 1024;
const debianBundle = "/etc/ssl/certs/ca-certificates.crt";
/** Debian, Arch and NixOS; Fedora, in two places; openSUSE; Alpine. */
const systemBundles = [
  debianBundle,
  "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];
/** OpenSSL and Go read the first. Python's requests, curl and Node.js would each go by a list of their own. */
const bundleVariables = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"];
const hostVariables = [...bundleVariables, "NIX_SSL_CERT_FILE", "GIT_SSL_CAINFO", "PIP_CERT"];

/**
 * The authorities that the host trusts. GnuTLS reads no variable, so `atDebianPath` also puts them where it looks.
 * That takes a mount for each entry of /etc in an image with no such file, which a bare environment is spared.
 */
export async function hostCertificates(
  settings: Settings,
  folder: HostFolder,
  atDebianPath: boolean,
): Promise<Provision> {
  const system = certificatesIn(systemBundles.filter(isFile).slice(0, 1), settings);
  const roots = system.length > 0 ? system : (await import("node:tls")).rootCertificates;
  const name = "ca-certificates.crt";
  const path = folder.write(
    name,
    `${[...new Set([...roots, ...certificatesIn(extraFiles(settings), settings)])].join("\n")}\n`,
  );
  return {
    env: Object.fromEntries(bundleVariables.map((variable) => [variable, path])),
    mounts: atDebianPath ? [{ source: folder.pathOutside(name), target: debianBundle, readOnly: true }] : [],
  };
}

function extraFiles({ env, cwd }: Settings): string[] {
  // The system's own folder holds what its bundle does.
  const folders = (env.SSL_CERT_DIR?.split(":") ?? []).filter(
    (path) => path && resolve(cwd, path) !== "/etc/ssl/certs",
  );
  const hashed = folders.flatMap((path) =>
    entriesOf(resolve(cwd, path)).flatMap((name) => (/^[0-9a-f]{8}\.\d+$/.test(name) ? join(path, name) : [])),
  );
  return [...hostVariables.flatMap((name) => env[name] || []), ...hashed];
}

/** Certificates alone, since such a file may also hold a private key. */
function certificatesIn(files: string[], { cwd }: Settings): string[] {
  const real = files
    .map((file) => resolve(cwd, file))
    .flatMap((file) => (isFile(file) ? realpathSync.native(file) : []));
  const pattern = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
  return [...new Set(real)].flatMap((file) => textOf(file, maxBundleBytes)?.replaceAll("\r", "").match(pattern) ?? []);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
