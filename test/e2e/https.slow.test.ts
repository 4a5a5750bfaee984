import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, it } from "vitest";
import { gpuenv, temporaryFolder } from "../support/gpuenv.ts";

const folder = temporaryFolder();
const read = (name) => readFileSync(join(folder, name), "utf8");
const environment = ["--gpu", "rx580", "--package", "curl,wget,python3"];
let server;

beforeAll(async () => {
  const request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
  const script = `${request} -subj /CN=authority -addext keyUsage=keyCertSign -keyout ca.key -out ca.crt
    ${request} -subj /CN=server -CA ca.crt -CAkey ca.key -keyout server.key -out server.crt \
      -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
    cat ca.key ca.crt | sed 's/$/\r/' >with-key.pem`;
  await execa("sh", ["-ec", script], { cwd: folder });
  server = createServer({ key: read("server.key"), cert: read("server.crt") }, (_, response) => response.end("ok"));
  await once(server.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => server.close());

/** OpenSSL through curl and through Python, and GnuTLS. */
async function fetched(env) {
  const python = "import sys, urllib.request as u; print(u.urlopen(sys.argv[1]).read().decode(), end='')";
  const clients = ["curl -s", "wget -qO-", `python3 -c "${python}"`];
  const script = clients.map((client) => `${client} "$0" || printf refused; echo`).join("\n");
  const url = `https://127.0.0.1:${server.address().port}/`;
  const args = ["run", ...environment, "--env", "no_proxy=127.0.0.1", "--", "sh", "-c", script, url];
  return (await gpuenv(args, { env })).stdout.split("\n");
}

it("refuses an authority that the host does not trust", async () => {
  expect(await fetched({})).toEqual(["refused", "refused", "refused"]);
});

it("trusts the host's extra authority in every client", async () => {
  expect(await fetched({ CURL_CA_BUNDLE: join(folder, "with-key.pem") })).toEqual(["ok", "ok", "ok"]);
});

it("passes in certificates alone, beside the public ones, and in a bare environment too", async () => {
  const env = { CURL_CA_BUNDLE: join(folder, "with-key.pem") };
  const { stdout } = await gpuenv(["run", "--gpu", "rx580", "--", "sh", "-c", 'cat "$SSL_CERT_FILE"'], { env });
  expect(stdout).toContain(read("ca.crt").trim());
  expect(stdout).not.toContain("PRIVATE KEY");
  expect(stdout.match(/BEGIN CERTIFICATE/g).length).toBeGreaterThan(50);
});

it("puts Debian's authorities in the image itself, for where it is published", async () => {
  const script = "dpkg-query -W -f '${Status}' ca-certificates; ls /etc/ssl/certs | wc -l >&2";
  const { stdout, stderr } = await gpuenv(["run", ...environment, "--on", "cpu", "--", "sh", "-c", script]);
  expect([stdout, Number(stderr) > 50]).toEqual(["install ok installed", true]);
});
