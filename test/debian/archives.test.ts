import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { proxyFor } from "../../src/http/proxy.ts";
import { readAptSettings } from "../../src/sources/debian/apt-settings.ts";
import { writeMirrorList } from "../support/mirror.ts";
import { failureOf, folderWith, newClient, requestFor, serve, smallMirror, versionsIn } from "./fixtures.ts";

const resolveWith = (options) => newClient(options).client.resolve(requestFor(["app"]), { allowExpired: false });
const hostWith = (sources) => folderWith({ "etc/apt/sources.list": sources });
const basic = (text) => `Basic ${btoa(text)}`;

describe("the host's apt settings", () => {
  test("give enabled binary sources with a main component, from both forms and from mirror lists", () => {
    const root = folderWith({
      "etc/apt/sources.list": [
        "# deb http://commented.test/debian trixie main",
        "deb cdrom:[Debian GNU/Linux 13]/ trixie main",
        "deb-src http://source.test/debian trixie main",
        "deb [ arch=amd64 signed-by=/k.gpg ] http://line.test/debian// trixie contrib main # note",
        "deb https://vendor.test/linux/debian trixie stable",
        "deb https://flat.test/debian ./",
      ].join("\n"),
      "etc/apt/sources.list.d/a.sources": [
        "Types: deb\nURIs: http://disabled.test/debian\nSuites: trixie\nComponents: main\nEnabled: no\n",
        "types: deb-src deb\r\n# a comment\r\nuris: mirror+file:///etc/apt/mirrors/debian.list\r",
        "Suites: trixie\r\n trixie-updates\r\nComponents: main\r\n",
      ].join("\n"),
      "etc/apt/sources.list.d/old.list.save": "deb http://saved.test/debian trixie main",
      "etc/apt/mirrors/debian.list": "# cloud\nhttp://second.test/debian\nhttps://first.test/debian\tpriority:1\n",
    });
    expect(readAptSettings(root).sources.map(({ url, suite }) => `${url} ${suite}`)).toEqual([
      "http://line.test/debian/ trixie",
      "https://first.test/debian/ trixie",
      "https://first.test/debian/ trixie-updates",
      "http://second.test/debian/ trixie",
      "http://second.test/debian/ trixie-updates",
    ]);
  });

  test.each([
    [{ "10a": 'Acquire::Check-Valid-Until "false";' }, true],
    [{ "10a": 'Acquire {\n http { Proxy "http://p.test"; };\n check-valid-until no;\n};' }, true],
    [{ "10a.conf": 'Acquire::Check-Date "off";' }, true],
    [
      { "10a": '// Acquire::Check-Valid-Until "false";\n/* Acquire::Check-Date "0"; */ # Acquire::Check-Date 0;' },
      false,
    ],
    [{ "10a": 'Acquire::Check-Valid-Until "false";', "20b": 'Acquire::Check-Valid-Until "true";' }, false],
    [{ "10a.disabled": 'Acquire::Check-Valid-Until "false";' }, false],
    [{ "10a": 'Other { Acquire::Check-Valid-Until "false"; };' }, false],
  ])("%j accepts expired indexes: %s", (files, accepts) => {
    const paths = Object.entries(files).map(([name, text]) => [`etc/apt/apt.conf.d/${name}`, text]);
    expect(readAptSettings(folderWith(Object.fromEntries(paths))).acceptsExpired).toBe(accepts);
  });

  test("are none where the sysroot has none", () => {
    expect(readAptSettings(folderWith({}))).toEqual({ sources: [], acceptsExpired: false });
  });
});

describe("choosing the mirror", () => {
  const stranger = () => serve(() => Buffer.from("Origin: Ubuntu\n"));

  test("passes over other origins, and takes security updates from the host's own source", async () => {
    const [other, { mirror }, { mirror: security }] = await Promise.all([stranger(), smallMirror(), smallMirror()]);
    const sysroot = hostWith(`
      deb ${other.origin}/vendor stable main
      deb ${other.url} noble main
      deb ${mirror.url} retired main
      deb ${mirror.url} trixie main
      deb ${security.url}-security trixie-security main`);
    expect(versionsIn((await resolveWith({ sysroot })).groups.all)).toContain("lib=1+deb13u1");
    expect([other.count("/vendor/"), other.count(), mirror.count("-security")]).toEqual([0, 1, 0]);
  });

  test("under a sysroot with no apt, goes to the list and not to this machine's own mirror", async () => {
    const { mirror } = await smallMirror();
    const mirrorList = writeMirrorList(join(folderWith({}), "mirrors.yaml"), [mirror.url]);
    expect(versionsIn((await resolveWith({ sysroot: folderWith({}), mirrorList })).groups.all)).toContain("app=1");
  });

  test("uses the snapshot archive on a host with no Debian mirror", async () => {
    const [other, { mirror }] = await Promise.all([stranger(), smallMirror()]);
    const sysroot = hostWith(`deb ${other.origin}/ubuntu noble main`);
    expect((await resolveWith({ sysroot, snapshot: mirror.snapshotUrl })).groups.all).toHaveLength(3);
    expect(mirror.count()).toBe(0);
    await expect(resolveWith({ sysroot })).rejects.toThrow(/GPUENV_MIRROR/);
  });

  test.each(["mirror.test/debian", "ftp://mirror.test/debian", "http://", "file:///srv", "http://me:secret@[/debian"])(
    "refuses %s",
    async (url) => {
      for (const [setting, variable] of [
        ["mirror", "GPUENV_MIRROR"],
        ["snapshot", "GPUENV_SNAPSHOT"],
      ]) {
        const error = await failureOf(resolveWith({ [setting]: url }));
        expect(error).toMatchObject({ exitStatus: 2, message: expect.stringContaining(variable) });
        expect(error.message).not.toContain("secret");
      }
    },
  );

  test("refuses a stall limit that is no number", async () => {
    const { resolve } = await smallMirror(() => ({ stallSeconds: "soon" }));
    expect(await failureOf(resolve())).toMatchObject({ exitStatus: 2, code: "bad-setting" });
  });
});

test("credentials go to the mirror alone, and into no message", async () => {
  const { mirror: elsewhere } = await smallMirror();
  const { mirror, resolve, notes, warnings } = await smallMirror(({ url }) => ({
    mirror: url.replace("//", "//me:s%40cret@"),
  }));
  mirror.inject("trixie/InRelease", { status: 503 }, { times: 1 });
  mirror.inject("trixie/InRelease", (path) => ({ status: 301, headers: { location: elsewhere.origin + path } }));
  mirror.inject("debian-security", "gone");
  mirror.inject("by-hash", { status: 401 });
  const said = [(await failureOf(resolve())).message, ...notes, ...warnings];
  expect(said).toHaveLength(3);
  expect(said.join()).not.toMatch(/cret|me:/);
  expect(mirror.requests[0].headers.authorization).toBe(basic("me:s@cret"));
  expect(elsewhere.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

describe("proxies", () => {
  test("plain HTTP goes through with no tunnel, unless NO_PROXY says otherwise", async () => {
    const [{ mirror }, { mirror: proxy }] = await Promise.all([smallMirror(), smallMirror()]);
    const env = { HTTP_PROXY: proxy.origin.replace("//", "//me:secret@") };
    await resolveWith({ mirror: mirror.url, env });
    expect(mirror.count()).toBe(0);
    expect(proxy.requests[0]).toMatchObject({
      target: `${mirror.url}/dists/trixie/InRelease`,
      headers: { "proxy-authorization": basic("me:secret") },
    });
    proxy.reset();
    await resolveWith({ mirror: mirror.url, env: { ...env, no_proxy: "127.0.0.1" } });
    expect(proxy.count()).toBe(0);
  });

  test("HTTPS asks for a tunnel, and a proxy that is silent, hangs up or refuses gets five tries and is named", async () => {
    const asked = [];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      onTestFinished(() => socket.destroy());
      if (asked.push(url) > 1) socket.end(asked.length < 5 ? "" : "HTTP/1.1 407 Who\r\n\r\n");
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close());
    const address = `127.0.0.1:${proxy.address().port}`;
    const env = { https_proxy: `me:secret@${address}` };
    const { message } = await failureOf(resolveWith({ mirror: `https://${address}/debian`, env, stallSeconds: "0.1" }));
    expect(asked).toEqual(Array(5).fill(address));
    expect(message).toMatch(/407.*through the proxy/);
    expect(message).not.toContain("secret");
  });

  test.each([
    ["http://a.example.test", "*", false],
    ["http://a.example.test", "other.test, Example.test", false],
    ["http://example.test", ".example.test", false],
    ["http://badexample.test", "example.test", true],
    ["http://example.test:81", "example.test:80", true],
    ["http://example.test", "example.test:80", false],
    ["http://10.1.2.3", "10.0.0.0/8", false],
    ["http://example.test", "10.0.0.0/8,", true],
    ["http://[::1]:81", "::1", false],
    ["https://example.test", "", false],
  ])("%s with NO_PROXY=%s uses http_proxy: %s", (url, NO_PROXY, used) => {
    const env = { http_proxy: "lower.test:1", HTTP_PROXY: "http://upper.test", NO_PROXY };
    expect(proxyFor(new URL(url), env)?.host).toBe(used ? "lower.test:1" : undefined);
  });
});
