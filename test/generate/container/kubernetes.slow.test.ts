import { generateKeyPairSync } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { Agent, fetch } from "undici";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { loadCatalog } from "../../../src/catalog/load-catalog.ts";
import { freePort } from "../../support/free-port.ts";
import { folderWith, generated } from "../generated-folder.ts";

const servers = [];
let call;

beforeAll(async () => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const folder = folderWith({
    "key.pem": privateKey.export({ type: "pkcs1", format: "pem" }),
    "tokens.csv": "test-token,test,1,system:masters\n",
  });
  const [etcd, peers] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();
  const start = (program, flags) => {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    servers.push(execa(program, args, { cwd: folder, reject: false, killSignal: "SIGKILL" }));
  };
  start("etcd", {
    "data-dir": "etcd",
    "listen-client-urls": etcd,
    "advertise-client-urls": etcd,
    "listen-peer-urls": peers,
    "unsafe-no-fsync": true,
  });
  start("kube-apiserver", {
    "etcd-servers": etcd,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "endpoint-reconciler-type": "none",
    "secure-port": port,
    "cert-dir": folder,
    "token-auth-file": "tokens.csv",
    "service-account-issuer": "https://127.0.0.1",
    "service-account-key-file": "key.pem",
    "service-account-signing-key-file": "key.pem",
  });

  const certificate = join(folder, "apiserver.crt");
  call = async (path, body) => {
    const response = await fetch(`https://127.0.0.1:${port}${path}`, {
      method: body ? "POST" : "GET",
      body,
      headers: { authorization: "Bearer test-token", "content-type": "application/yaml" },
      dispatcher: new Agent({ connect: { ca: existsSync(certificate) ? readFileSync(certificate) : [] } }),
    });
    return { status: response.status, warning: response.headers.get("warning"), text: await response.text() };
  };
  const ready = vi.waitFor(async () => expect((await call("/readyz")).status).toBe(200), {
    timeout: 300_000,
    interval: 1000,
  });
  const ended = await Promise.race([ready.then(() => undefined), ...servers]);
  if (ended) throw new Error(`${ended.shortMessage}\n${ended.stderr?.slice(-2000)}`);
  const labels = { "pod-security.kubernetes.io/warn": "baseline" };
  await call("/api/v1/namespaces", JSON.stringify({ metadata: { name: "fleet", labels } }));
});

afterAll(async () => {
  for (const server of servers) server.kill();
  await Promise.all(servers);
});

const submit = (job) => call("/apis/batch/v1/namespaces/fleet/jobs?dryRun=All&fieldValidation=Strict", job);
const jobsIn = ({ read }) => read("jobs.yaml").split("\n---\n").slice(1);

test.each([[[]], [["--image", "a.example/gpuenv", "--nodes", "9999"]]])(
  "the API server takes a Job for every generation with no warning, given %j",
  async (args) => {
    const { gpus } = await loadCatalog();
    const longNames = [
      { gpu: "rx580", with: "llama.cpp" },
      { gpu: "rx580", with: "darktable,hashcat,pyopencl,sycl", package: "git" },
    ];
    const matrix = [...gpus.map(({ gfx }) => ({ gpu: gfx })), ...longNames];
    const jobs = jobsIn(await generated("kubernetes", args, { cwd: folderWith({ "gpuenv.yaml": { matrix } }) }));
    expect(jobs).toHaveLength(matrix.length);
    for (const job of jobs) {
      const { status, warning, text } = await submit(job);
      expect([status, warning], text).toEqual([201, null]);
    }
  },
);

test("it turns away a misspelt field and half a card", async () => {
  const [job] = jobsIn(await generated("kubernetes", ["--gpu", "rx580"]));
  expect((await submit(job.replace("tolerations", "toleration"))).status).toBe(400);
  expect((await submit(job.replace("amd.com/gpu: 1", "amd.com/gpu: 0.5"))).status).toBe(422);
});
