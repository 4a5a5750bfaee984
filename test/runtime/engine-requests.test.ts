import { Readable, Writable } from "node:stream";
import { expect, it, vi } from "vitest";
import { runSpec } from "../../src/runtime/engine/container-spec.ts";
import { splitFrames } from "../../src/runtime/engine/container-streams.ts";
import { dockerOptions, podmanOptions } from "../../src/runtime/engine/create-container.ts";
import { checkEvents } from "../../src/runtime/engine/engine-images.ts";
import { TextTail } from "../../src/runtime/text-tail.ts";
import { Store } from "../../src/store/store.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

// Set-ups that the real engines in the slow tests do not have.

const request = { image: { env: {} }, command: ["true"], env: {}, devices: [], mounts: [], network: true, ports: [80] };
const specFor = (engine) => runSpec(engine, new Store(temporaryFolder()), "image", request, { input: false });

it("runs as the mapped root under rootless Docker, and publishes ports since it has no host network", () => {
  const { User, HostConfig } = dockerOptions("name", specFor({ name: "docker", rootless: true }));
  expect([User, HostConfig.GroupAdd, HostConfig.NetworkMode]).toEqual(["0:0", [], "bridge"]);
  expect(HostConfig.PortBindings).toEqual({ "80/tcp": [{ HostIp: "127.0.0.1", HostPort: "80" }] });
  expect(HostConfig.Mounts.map(({ Target }) => Target)).not.toContain("/etc/resolv.conf");
});

it("turns SELinux's separation off and asks for no relabelling", () => {
  const spec = specFor({ name: "podman", rootless: false });
  expect(dockerOptions("name", spec).HostConfig.SecurityOpt).toContain("label=disable");
  const { selinux_opts, mounts } = podmanOptions("name", spec);
  expect(selinux_opts).toEqual(["disable"]);
  expect(new Set(mounts.flatMap(({ options }) => options))).toEqual(new Set(["rbind", "ro", "rw"]));
});

it("asks a rootless Podman to keep the caller's ID and groups", () => {
  vi.spyOn(process, "getuid").mockReturnValueOnce(1000);
  expect(podmanOptions("name", specFor({ name: "podman", rootless: true }))).toMatchObject({
    userns: { nsmode: "keep-id" },
    annotations: { "run.oci.keep_original_groups": "1" },
    groups: [],
  });
});

it("does without no-new-privileges under a snap, and without capabilities in its place", () => {
  vi.spyOn(process, "getuid").mockReturnValueOnce(1000);
  const spec = specFor({ name: "docker", rootless: false });
  expect(dockerOptions("name", spec).HostConfig.SecurityOpt).toContain("no-new-privileges");
  expect(dockerOptions("name", spec, true).HostConfig).toMatchObject({
    SecurityOpt: ["label=disable"],
    CapDrop: ["ALL"],
  });
});

it.each([
  '{"stream":"Loading"}\r\n{"errorDetail":{"message":"no space left"}}\r\n',
  '{"errorDetail":{"code":1},"error":"no space left"}',
])("finds the error among an engine's events: %s", async (events) => {
  await expect(checkEvents({ name: "docker" }, Readable.from([events]))).rejects.toThrow(
    "Docker failed: no space left",
  );
});

const frame = (stream, text) => Buffer.from([stream, 0, 0, 0, 0, 0, 0, text.length, ...Buffer.from(text)]);

it.each([1, 3, 100])("splits frames that arrive %i bytes at a time", async (size) => {
  const bytes = Buffer.concat([frame(1, "out"), frame(2, "err"), frame(1, ""), frame(1, "put")]);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
    bytes.subarray(n * size, (n + 1) * size),
  );
  const [stdout, stderr] = [new TextTail(100), new TextTail(100)];
  await splitFrames(Readable.from(chunks), stdout, stderr);
  expect([stdout.text(), stderr.text()]).toEqual(["output", "err"]);
});

it("waits for a slow reader", async () => {
  let mostWaiting = 0;
  const slow = new Writable({
    highWaterMark: 10,
    write(_chunk, _encoding, done) {
      mostWaiting = Math.max(mostWaiting, this.writableLength);
      setImmediate(done);
    },
  });
  await splitFrames(Readable.from(Array(100).fill(frame(1, "0123456789"))), slow, slow);
  expect(mostWaiting).toBe(10);
});
