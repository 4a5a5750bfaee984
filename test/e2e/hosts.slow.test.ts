import { chmodSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, it } from "vitest";
import { nodeOfVersion, rootWithNoLoader, ubuntuLikeRoot } from "../runtime/host-roots.ts";
import { command, gpuenvJson, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { startMirror, writeMirrorList } from "../support/mirror.ts";

let image;
let mirror;
// These only keep the test from public servers.
const loopbackOnly = { GPUENV_MIRROR_LIST: "/etc/mirrors.json", GPUENV_SNAPSHOT: "off" };
const listMirror = ({ root }) => chmodSync(writeMirrorList(join(root, "etc/mirrors.json"), [mirror.url]), 0o644);

beforeAll(async () => {
  image = (await gpuenvJson(["build", "--gpu", "rx580", "--runtime", "sandbox"])).json.image;
  mirror = await startMirror();
});
afterAll(() => mirror.close());

it("runs the README's first command on an Ubuntu-like host that forbids namespaces and has no engine", async () => {
  const host = await ubuntuLikeRoot(image.layers[0]);
  listMirror(host);
  expect((await host.run("unshare --user true")).stderr).toContain("Operation not permitted");

  const refused = await host.run("./dist/gpuenv.js up --gpu rx580 --package hello --runtime sandbox", loopbackOnly);
  expect(refused.stderr).toMatch(/forbids the user namespaces.*\nhint: {2}use --runtime proot/);
  expect(mirror.count()).toBe(0);

  const { stdout, stderr, exitCode } = await host.run("./dist/gpuenv.js up --gpu rx580 --json", loopbackOnly);
  expect(stderr).toContain("using proot");
  expect(JSON.parse(stdout), stderr).toMatchObject({ ok: true, image });
  expect(exitCode).toBe(0);
});

it("runs it with no loader, C library, /usr or shell, on Node.js 24, under ulimit -v of 8 GB", async () => {
  const host = await rootWithNoLoader(nodeOfVersion(24));
  listMirror(host);
  const limit = [`--as=${8e9}`];
  const { stdout, stderr } = await host.run(["up", "--gpu", "rx580", "--json"], loopbackOnly, limit);
  expect(JSON.parse(stdout || "{}"), stderr).toMatchObject({ ok: true, image });
  for (const runtime of ["sandbox", "proot"]) {
    const args = ["run", "--gpu", "rx580", "--runtime", runtime, "--", "sh", "-c", "exit 7"];
    const run = await host.run(args, loopbackOnly, limit);
    expect(run.exitCode, run.stderr).toBe(7);
  }
});

it("verifies on Node.js 22", async () => {
  const options = { cwd: temporaryFolder(), env: testEnvironment };
  const { stdout } = await execa(nodeOfVersion(22), [command, "verify", "--gpu", "rx580", "--json"], options);
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, image });
});
