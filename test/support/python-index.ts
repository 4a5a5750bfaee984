import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { sha256 } from "./mirror-archive.ts";

// A Python package index on loopback, with wheels made for the test:
//
//   const index = await startIndex([await wheel("app", "1.0", { requires: ["lib"] }), await wheel("lib", "2.0")]);
//   await gpuenv(["add", "pip:app"], { env: index.env });

/** It has a module of its name, with its `version`. */
export async function wheel(name, version, { requires = [], files = {}, tag = "py3-none-any", ...listed } = {}) {
  const module = name.replaceAll("-", "_");
  const info = `${module}-${version}.dist-info`;
  const extras = requires.flatMap((line) => /extra == "(\w+)"/.exec(line)?.[1] ?? []);
  const metadata = [
    ...["Metadata-Version: 2.1", `Name: ${name}`, `Version: ${version}`],
    ...extras.map((extra) => `Provides-Extra: ${extra}`),
    ...requires.map((line) => `Requires-Dist: ${line}`),
    "",
  ].join("\n");
  const all = {
    [`${module}/__init__.py`]: `version = "${version}"\ndef main(): print("${name}", version)\n`,
    ...files,
    [`${info}/METADATA`]: metadata,
    [`${info}/WHEEL`]: `Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: ${tag}\n`,
    [`${info}/entry_points.txt`]: `[console_scripts]\n${name}-tool = ${module}:main\n`,
    [`${info}/RECORD`]: "",
  };
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(all))
    zip.addBuffer(Buffer.from(content), path, { mtime: new Date(2020, 1) });
  zip.end();
  return {
    name,
    version,
    file: `${module}-${version}-${tag}.whl`,
    bytes: await buffer(zip.outputStream),
    metadata,
    ...listed,
  };
}

export function sourceArchive(name, version) {
  return { name, version, file: `${name}-${version}.tar.gz`, bytes: Buffer.from("it must never be asked for") };
}

/** By default it is as able as PyPI. `plain` is HTML alone, with no hashes, no metadata and no ranges. */
export async function startIndex(files, { plain = false, login = undefined, tls = undefined } = {}) {
  const requests: { path: string; range?: string; authorization?: string }[] = [];
  const serve = ({ url, headers: { range, authorization } }, response) => {
    const path = decodeURIComponent(url);
    requests.push({ path, range, authorization });
    index.onRequest?.();
    const send = (type, body) => response.writeHead(200, { "content-type": type }).end(body);
    if (login && authorization !== `Basic ${Buffer.from(login).toString("base64")}`)
      return response.writeHead(401).end();

    const listed = files.filter(({ name }) => path === `/simple/${name}/`);
    if (listed.length > 0 && plain)
      return send(
        "text/html",
        listed.map(({ file }) => `<A HREF='../../files/${encodeURIComponent(file)}'>x</A>`).join(""),
      );
    if (listed.length > 0)
      return send("application/vnd.pypi.simple.v1+json", JSON.stringify({ files: listed.map(entryOf) }));
    const release = files.find(({ name, version }) => path === `/pypi/${name}/${version}/json`);
    if (release && !plain)
      return send(
        "application/json",
        JSON.stringify({ vulnerabilities: (release.advisories ?? []).map((id) => ({ id })) }),
      );
    const found = files.find(({ file }) => path.replace(/\.metadata$/, "") === `/files/${file}`);
    if (!found || (plain && path.endsWith(".metadata"))) return response.writeHead(404).end();
    if (path.endsWith(".metadata")) return send("text/plain", found.metadata);
    const bytes = found.served ?? found.bytes;
    const [, start, end] = (!plain && /^bytes=(\d+)-(\d*)$/.exec(range)) || [];
    if (!start) return send("application/zip", bytes);
    const part = bytes.subarray(Number(start), end ? Number(end) + 1 : undefined);
    const covered = `bytes ${start}-${Number(start) + part.length - 1}/${bytes.length}`;
    return response.writeHead(206, { "content-range": covered }).end(part);
  };
  const server = tls ? createTlsServer(tls, serve) : createServer(serve);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const url = `${tls ? "https" : "http"}://${host}/simple/`;
  const index = {
    onRequest: undefined,
    host,
    url,
    files,
    requests,
    /** This index, and none of the developer's. */
    env: { ...noIndexSettings, PIP_INDEX_URL: url },
    /** The files that were asked for whole. */
    downloads: () =>
      requests
        .filter(({ path, range }) => /^\/files\/.*(whl|gz)$/.test(path) && !range)
        .map(({ path }) => path.slice(7)),
    close: () => server.close().closeAllConnections(),
  };
  return index;
}

const variables = [
  "UV_DEFAULT_INDEX",
  "UV_INDEX",
  "UV_INDEX_URL",
  "UV_EXTRA_INDEX_URL",
  "UV_FIND_LINKS",
  "UV_CONFIG_FILE",
];
export const noIndexSettings = {
  ...Object.fromEntries(
    [...variables, "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS", "PIP_NO_INDEX"].map((name) => [name, ""]),
  ),
  PIP_CONFIG_FILE: "/dev/null",
  UV_NO_CONFIG: "1",
};

function entryOf({ file, bytes, metadata, url, yanked = false, requiresPython = null }) {
  return {
    filename: file,
    url: url ?? `/files/${encodeURIComponent(file)}`,
    hashes: { sha256: sha256(bytes) },
    size: bytes.length,
    "core-metadata": Boolean(metadata),
    "requires-python": requiresPython,
    yanked,
  };
}
