import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { buffer } from "node:stream/consumers";
import { Scope } from "../../src/base/scope.ts";
import { ArchiveHttp, isGone } from "../../src/sources/debian/archive-http.ts";
import { Archives } from "../../src/sources/debian/archives.ts";
import { answer, type Fault } from "./mirror-faults.ts";
import { silentReporter } from "./reporter.ts";

// A Debian mirror and a snapshot archive on loopback, in front of the host's real mirror:
//
//   const mirror = await startMirror();
//   mirror.inject(/clinfo_.*\.deb$/, "truncate", { times: 1 });
//   await gpuenv(["build", "--gpu", "rx580"], { env: mirror.env });
//   expect(mirror.count(/clinfo_/)).toBe(2);
//   await mirror.close();
//
// It runs in the test's process, so start commands asynchronously. mirror-faults.ts lists the faults.

/** Gives the file at a path such as `debian/dists/trixie/InRelease`. `date` is set for the snapshot archive. */
export type Upstream = (path: string, date?: string) => Promise<Buffer | undefined> | Buffer | undefined;

type Role = "mirror" | "snapshot";
/** A part of the path, or an expression that matches it. */
type Pattern = string | RegExp;

const http = new ArchiveHttp({ env: process.env }, new Scope(), silentReporter);
const realArchives = new Archives(
  { mirror: process.env.GPUENV_MIRROR, snapshot: "off", sysroot: "/", env: {} },
  { http, reporter: silentReporter },
);

/** The roots of the mirror that GPUENV_MIRROR or the host's apt sources name. */
export async function realRoots() {
  return (await realArchives.mirror()).roots;
}

export async function realFile(path: string) {
  const [, archive, rest] = /^(debian|debian-security)\/(.+)$/.exec(path) ?? [];
  if (!archive) return undefined;
  return http
    .get(new URL(rest, (await realRoots())[archive]), ({ body }) => buffer(body))
    .catch((error) => {
      if (!isGone(error)) throw error;
      return undefined;
    });
}

/** A file for GPUENV_MIRROR_LIST. Each mirror is an address, or `{ url, country }`. */
export function writeMirrorList(file: string, mirrors, security = `${mirrors[0].url ?? mirrors[0]}-security`) {
  const entries = mirrors.map((mirror) => ({ url: mirror.url ?? mirror, country: mirror.country }));
  writeFileSync(file, JSON.stringify({ version: 1, security, mirrors: entries }));
  return file;
}

export async function startMirror(upstream: Upstream = realFile) {
  const requests: { role: Role; path: string; target: string; headers: IncomingHttpHeaders }[] = [];
  let rules: { pattern: Pattern; fault: Fault; times: number; on: Role }[] = [];
  const redirects = new Map<string, { path: string; body: Buffer }>();
  const load = { open: 0, peak: 0, connections: 0 };
  const fits = (pattern: Pattern, path: string) =>
    typeof pattern === "string" ? path.includes(pattern) : pattern.test(path);

  const faultFor = async (role: Role, path: string) => {
    const rule = rules.find(({ pattern, on, times }) => on === role && times > 0 && fits(pattern, path));
    if (rule) rule.times--;
    let fault = rule?.fault;
    while (typeof fault === "function") fault = await fault(path);
    return fault;
  };

  const serve = async ({ url: target, headers }, response) => {
    // The target is a whole URL when this server is used as a proxy.
    const path = decodeURIComponent(new URL(target, "http://mirror").pathname);
    const file = redirects.get(path);
    if (file) return answer(response, await faultFor("snapshot", file.path), async () => file.body);

    const [, archive, date, rest] = /^\/archive\/([\w-]+)\/(\d{8}T\d{6}Z)\/(.+)$/.exec(path) ?? [];
    requests.push({ role: archive ? "snapshot" : "mirror", path, target, headers });
    if (!archive) return answer(response, await faultFor("mirror", path), async () => upstream(path.slice(1)));

    // Like the real archive, it sends the client on to the file under its SHA-1.
    const body = await upstream(`${archive}/${rest}`, date);
    if (!body) return response.writeHead(404).end();
    const location = `/file/${createHash("sha1").update(body).digest("hex")}/${rest.split("/").at(-1)}`;
    redirects.set(location, { path, body });
    return response.writeHead(302, { location }).end();
  };

  const server = createServer((request, response) => {
    load.peak = Math.max(load.peak, ++load.open);
    response.on("close", () => load.open--);
    serve(request, response).catch((error) => response.writeHead(502).end(String(error)));
  }).on("connection", () => load.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;

  return {
    origin,
    /** For GPUENV_MIRROR. */
    url: `${origin}/debian`,
    /** For GPUENV_SNAPSHOT. */
    snapshotUrl: origin,
    /** This mirror, no snapshot archive, and little patience with a stall. */
    env: { GPUENV_MIRROR: `${origin}/debian`, GPUENV_SNAPSHOT: "off", GPUENV_STALL_SECONDS: "5" },
    /** In order. The second request of a redirect is left out. */
    requests,
    /** Requests open now, the most that were open at once, and connections made. */
    load,
    /** The first rule that matches a request, and has times left, applies. */
    inject(pattern: Pattern, fault: Fault, { times = Infinity, on = "mirror" }: { times?: number; on?: Role } = {}) {
      rules.push({ pattern, fault, times, on });
    },
    count(pattern: Pattern = "", on: Role = "mirror") {
      return requests.filter(({ role, path }) => role === on && fits(pattern, path)).length;
    },
    /** Forgets faults and requests. */
    reset() {
      rules = [];
      requests.length = 0;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
