import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { pipsIndex } from "../../src/build/pips-index.ts";
import { connect } from "../../src/sources/pypi/connection.ts";
import { readIndexSettings } from "../../src/sources/pypi/index-settings.ts";
import { PypiClient } from "../../src/sources/pypi/pypi-client.ts";
import { pypiSource } from "../../src/sources/pypi/pypi-source.ts";
import { Store } from "../../src/store/store.ts";
import { failureOf, folderWith } from "../debian/fixtures.ts";
import { temporaryFolder } from "../support/gpuenv.ts";
import { sha256 } from "../support/mirror-archive.ts";
import { startIndex, wheel } from "../support/python-index.ts";
import { silentReporter } from "../support/reporter.ts";

function hostWith(env = {}, files = {}) {
  const root = folderWith(files);
  return { env: { HOME: join(root, "home"), ...env }, cwd: join(root, "project"), sysroot: root };
}

describe("the index", () => {
  const at = (name) => `https://${name}.test/simple/`;
  const settingsOf = (host) => readIndexSettings(host, async () => at("pip"));
  const pipConf = (name) => `[global]\nindex-url = ${at(name)}\n`;

  test.each([
    ["the locked pip, where nothing names one", {}, {}, [at("pip")]],
    ["the system's pip.conf", {}, { "etc/pip.conf": pipConf("a") }, [at("a")]],
    ["the user's over it", {}, { "etc/pip.conf": pipConf("a"), "home/.config/pip/pip.conf": pipConf("b") }, [at("b")]],
    [
      "a variable over that",
      { PIP_INDEX_URL: "https://c.test/simple" },
      { "home/.pip/pip.conf": pipConf("b") },
      [at("c")],
    ],
    ["uv's variables", { UV_DEFAULT_INDEX: at("d"), UV_INDEX: `mine=${at("e")}` }, {}, [at("e"), at("d")]],
    [
      "[install], with continued lines",
      {},
      {
        "etc/pip.conf": `${pipConf("a")}[install]\r\n; why\r\nindex_url: ${at("b")}\r\nextra-index-url =\r\n  ${at("c")}\r\n\t${at("d")}`,
      },
      [at("c"), at("d"), at("b")],
    ],
    [
      "uv.toml",
      {},
      {
        "home/.config/uv/uv.toml": `index = [{url = "${at("a")}", default = true}, {url = "${at("b")}"}, {url = "${at("c")}", explicit = true}]`,
      },
      [at("b"), at("a")],
    ],
    ["none", { PIP_NO_INDEX: "1" }, {}, []],
    ["no file, where pip reads none", { PIP_CONFIG_FILE: "/dev/null" }, { "etc/pip.conf": pipConf("a") }, [at("pip")]],
    [
      "no file of the project's",
      {},
      { "project/uv.toml": `index-url = "${at("a")}"`, "project/pip.conf": pipConf("a") },
      [at("pip")],
    ],
  ])("comes from %s", async (_, env, files, expected) => {
    expect((await settingsOf(hostWith(env, files))).indexes.map(String)).toEqual(expected);
  });

  test("must be named, where the lock has no pip to take it from", async () => {
    const error = await failureOf(pipsIndex({ groups: {} }, undefined, optionsFor({}).store));
    expect(error).toMatchObject({ code: "no-index", hint: expect.stringContaining("PIP_INDEX_URL") });
  });

  test("a wrong setting is named, and its password is not", async () => {
    await expect(settingsOf(hostWith({ PIP_INDEX_URL: "ftp://me:secret@a.test" }))).rejects.toThrow(
      /PIP_ variables is "ftp:\/\/a.test"/,
    );
    const files = { "home/.config/uv/uv.toml": "index-url = https://me:secret@a.test" };
    await expect(settingsOf(hostWith({}, files))).rejects.toThrow(/^cannot read \S+uv\.toml: (?!.*secret)/s);
  });

  test("a login goes to its own server alone", async () => {
    const env = {
      PIP_INDEX_URL: "https://me:p%40ss@a.test/simple",
      UV_INDEX: `my-own=${at("b")}`,
      UV_INDEX_MY_OWN_USERNAME: "u",
      UV_INDEX_MY_OWN_PASSWORD: "v/",
    };
    const netrc = 'machine c.test login x password "y z"\ndefault login all password all';
    const { authorizationFor } = await settingsOf(hostWith(env, { "home/.netrc": netrc }));
    const loginAt = (name) =>
      Buffer.from(authorizationFor(new URL(`https://${name}.test/files/f`))?.slice(6) ?? "", "base64").toString();
    expect(["a", "b", "c", "d"].map(loginAt)).toEqual(["me:p@ss", "u:v/", "x:y z", ""]);
  });
});

async function served(files, options) {
  const index = await startIndex(files, options);
  onTestFinished(() => void index.close());
  return index;
}

function optionsFor(env) {
  const [store, warnings] = [new Store(temporaryFolder()), []];
  onTestFinished(() => store.scope.close());
  return { ...hostWith(env), store, warnings, reporter: { ...silentReporter, warn: (text) => warnings.push(text) } };
}

const locked = ({ name, version, file, bytes }, needs = []) => ({
  name,
  version,
  needs,
  file,
  size: bytes.length,
  sha256: sha256(bytes),
});
const lockOf = (...wheels) => ({
  version: "3.13",
  requirements: [wheels[0].name],
  needs: [wheels[0].name],
  wheels,
  fromDebian: [],
});
const download = (options, one, python = lockOf(one)) => new PypiClient(options).download(one, { python });

describe("a wheel", async () => {
  const app = await wheel("app", "1.0+local", { requires: ["lib"], files: { "app/data": randomBytes(2e6) } });

  test.each([false, true])("is looked into, with a whole download only from a plain index (%s)", async (plain) => {
    const server = await served([app], { plain });
    const { index, files } = await connect(optionsFor(server.env));
    const [listed] = await index.filesOf("app");
    expect(await files.metadataOf(listed)).toContain("Requires-Dist: lib");
    expect(await files.examine(listed)).toMatchObject({
      size: app.bytes.length,
      sha256: sha256(app.bytes),
      names: expect.arrayContaining(["app/data"]),
    });
    expect(server.downloads()).toEqual(plain ? [app.file] : []);
  });

  test("is downloaded once, and then needs no index", async () => {
    const server = await served([app], { login: "me:secret" });
    const options = optionsFor({ PIP_INDEX_URL: server.url.replace("//", "//me:secret@") });
    expect(readFileSync(await download(options, locked(app))).equals(app.bytes)).toBe(true);
    server.close();
    await download(options, locked(app));
    expect(server.downloads()).toEqual([app.file]);
  });

  test("comes from a folder too", async () => {
    const options = optionsFor({
      PIP_NO_INDEX: "1",
      PIP_FIND_LINKS: `/absent ${folderWith({ [app.file]: app.bytes })}`,
    });
    expect(readFileSync(await download(options, locked(app))).equals(app.bytes)).toBe(true);
  });

  test("is refused where the index does not list the lock's hash, or sends other bytes", async () => {
    const server = await served([{ ...app, served: Buffer.alloc(app.bytes.length) }]);
    const other = await failureOf(download(optionsFor(server.env), { ...locked(app), sha256: "0".repeat(64) }));
    expect(other).toMatchObject({ code: "wheel-unavailable", message: expect.stringContaining("another SHA-256") });
    expect(server.downloads()).toEqual([]);
    expect(await failureOf(download(optionsFor(server.env), locked(app)))).toMatchObject({
      code: "hash-mismatch",
      hint: expect.stringContaining("PIP_INDEX_URL"),
    });
  });

  test("that needs a login says where to put it", async () => {
    const server = await served([app], { login: "me:secret" });
    expect((await failureOf(download(optionsFor(server.env), locked(app)))).hint).toContain(".netrc");
  });

  test("is not taken from a file of this host that a server names", async () => {
    const server = await served([{ ...app, url: `file://${join(folderWith({ [app.file]: app.bytes }), app.file)}` }]);
    expect((await failureOf(download(optionsFor(server.env), locked(app)))).code).toBe("wheel-unavailable");
  });

  test("comes from every index as with pip, and from the first that has it as with uv", async () => {
    const [main, extra] = [await served([await wheel("app", "2.0")]), await served([await wheel("app", "1.0")])];
    const count = async (name) =>
      (await (await connect(optionsFor({ ...main.env, [name]: extra.url }))).index.filesOf("app")).length;
    expect([await count("PIP_EXTRA_INDEX_URL"), await count("UV_INDEX")]).toEqual([2, 1]);
  });

  test.each([
    ["pyopencl/.libs/pocl.icd", "an OpenCL driver"],
    ["x.data/data/share/vulkan/icd.d/lvp.json", "a Vulkan driver"],
    ["torch/lib/libamdhip64.so", "a ROCm runtime"],
  ])("with %s is refused, whatever the lock says", async (path, what) => {
    const driver = await wheel("driver", "1", { files: { [path]: "" } });
    const python = lockOf(locked(app, ["driver"]), locked(driver));
    const error = await failureOf(download(optionsFor((await served([driver])).env), locked(driver), python));
    expect(error).toMatchObject({
      code: "forbidden-package",
      message: expect.stringContaining(`which app needs, brings ${what}`),
    });
  });

  test("that is no zip file is named", async () => {
    const broken = { ...app, bytes: app.bytes.subarray(0, 5000) };
    expect((await failureOf(download(optionsFor((await served([broken])).env), locked(broken)))).code).toBe(
      "bad-wheel",
    );
  });

  test("of CUDA's PyTorch is warned of before the first request, and one for the processor is not", async () => {
    const [cuda, cpu] = [await wheel("torch", "2.9.0"), await wheel("torch", "2.9.0+cpu")];
    const server = await served([cuda, cpu]);
    const seen = [];
    const options = optionsFor(server.env);
    options.reporter.warn = (text) => seen.push([server.requests.length, text]);
    await download(options, locked(cuda), lockOf(locked(app, ["torch"]), locked(cuda)));
    await download(options, locked(cpu));
    expect(seen).toEqual([
      [0, expect.stringMatching(/^pip:torch, which app needs, is built for NVIDIA's CUDA.*gpuenv add pytorch/)],
    ]);
  });
});

test("a lock that is at odds with itself is seen with no network", async () => {
  const [app, lib] = [locked(await wheel("app", "1.0"), ["lib"]), locked(await wheel("lib", "2.0"))];
  const faults = (...wheels) => pypiSource.faultsIn({ python: lockOf(...wheels) });
  expect(faults(app, lib)).toEqual([]);
  expect(faults(app)).toEqual(["pip:lib is needed, and has been taken out of the lock"]);
  expect(faults({ ...app, needs: [] }, lib)).toEqual(["pip:lib is in the lock, and nothing needs it"]);
  expect(faults(app, { ...lib, version: "2.1" })).toEqual([`pip:lib 2.1 is given the file ${lib.file}`]);
  expect(faults(app, lib, lib)).toEqual(["pip:lib is in the lock twice"]);
});
