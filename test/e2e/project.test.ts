import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gpuenv, gpuenvJson, repository, temporaryFolder } from "../support/gpuenv.ts";
import { realRoots } from "../support/mirror.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

function project(yaml?: string | Buffer) {
  const cwd = temporaryFolder();
  const path = (name) => join(cwd, name);
  if (yaml !== undefined) writeFileSync(path("gpuenv.yaml"), yaml);
  return { cwd, path, read: (name) => readFileSync(path(name), "utf8") };
}

describe("init", () => {
  it("writes a commented file for the host's card, which serves in folders below", async () => {
    const { cwd, path, read } = project();
    const env = { GPUENV_SYSROOT: fakeHost({ cards: [cards.rx580] }) };
    await gpuenv(["init", "--need", "images"], { cwd, env, reject: true });
    expect(read("gpuenv.yaml")).toMatch(/^# Radeon RX .*\n# gpu: gfx803$/m);
    mkdirSync(path("src/deep"), { recursive: true });
    const { json } = await gpuenvJson(["plan"], { cwd: path("src/deep"), env });
    expect(json).toMatchObject({ profile: "gfx803", stack: "rusticl" });
    expect(json.alternatives.find(({ stack }) => stack === "clover").usable).toBe(false);
  });

  it("leaves an existing file alone", async () => {
    const { cwd, read } = project("gpu: vega56 # mine\n");
    expect((await gpuenv(["init", "--gpu", "rx580"], { cwd })).exitCode).toBe(2);
    expect(read("gpuenv.yaml")).toBe("gpu: vega56 # mine\n");
  });
});

describe("gpuenv.yaml", () => {
  const text = "version: 1\ngpu: RX 580\nstack: clover\n";

  it.each([
    ["a BOM and CRLF", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["empty keys", `${text}with:\npackage:\n`],
  ])("works with %s", async (_, yaml) => {
    expect((await gpuenvJson(["plan"], project(yaml))).json).toMatchObject({ profile: "gfx803", stack: "clover" });
  });

  it.each(["0x67df", "1e10", "0580", "580", "true", "0o17", "1.10"])("reads gpu: %s as --gpu does", async (name) => {
    const [fromFile, fromFlag] = [
      await gpuenvJson(["plan"], project(`gpu: ${name}\n`)),
      await gpuenvJson(["plan", "--gpu", name]),
    ];
    expect(fromFile.json).toEqual(fromFlag.json);
    if (name === "0x67df") expect(fromFile.json.profile).toBe("gfx803");
  });

  it("may be gpuenv.yml, unless that is the generated workflow", async () => {
    const { cwd, path } = project();
    writeFileSync(path("gpuenv.yml"), text);
    await gpuenv(["generate", "github-actions", "--out", "ci"], { cwd, reject: true });
    for (const folder of [cwd, path("ci")])
      expect((await gpuenvJson(["plan"], { cwd: folder })).json.stack).toBe("clover");
    expect((await gpuenvJson(["init", "--gpu", "rx580"], { cwd })).json.error.code).toBe("file-exists");

    writeFileSync(path("gpuenv.yaml"), "gpu: vega56\n");
    const { json } = await gpuenvJson(["plan"], { cwd });
    expect([json.stack, json.warnings.join()]).toEqual(["rocm", expect.stringContaining("gpuenv.yml is not read")]);
  });

  it("gives way to flags", async () => {
    expect((await gpuenvJson(["plan", "--stack", "vulkan"], project(text))).json.stack).toBe("vulkan");
  });

  it.each([
    [`${text}pakage: [git]\n`, /gpuenv.yaml:4: pakage: unknown key did you mean "package"/],
    [`${text}volume: ["/:/host"]\n`, /gpuenv.yaml:4: volume: unknown key/],
    ["version: 2\n", /gpuenv.yaml:1: version: .*later gpuenv/],
    [`${text}with: [a\n`, /gpuenv.yaml:\d: /],
  ])("names the line of a mistake: %#", async (yaml, expected) => {
    const { exitCode, json } = await gpuenvJson(["plan"], project(yaml));
    expect(`${json.error.message} ${json.error.hint}`).toMatch(expected);
    expect(exitCode).toBe(2);
  });
});

describe("gpuenv.lock", () => {
  it("holds no mirror, and holds the stack for a colleague's other card", async () => {
    const { cwd, read } = project("gpu: rx580\n");
    await gpuenv(["lock"], { cwd, reject: true });
    expect(read("gpuenv.lock")).not.toContain(new URL((await realRoots()).debian).host);
    const { json } = await gpuenvJson(["plan", "--gpu", "vega56", "--frozen"], { cwd });
    expect(json).toMatchObject({ stack: "rusticl", lock: "project" });
  });

  it("changes only under --update, which prints the versions", async () => {
    const { cwd, path, read } = project("gpu: rx580\n");
    await gpuenv(["lock"], { cwd, reject: true });
    const locked = read("gpuenv.lock").replace(/("name": "clinfo", "version": ")[^"]+/, "$10.1");
    writeFileSync(path("gpuenv.lock"), locked);
    writeFileSync(path("gpuenv.yaml"), "gpu: rx580\npackage: [hello]\n");

    for (const command of [["build"], ["lock"], ["plan", "--gpu", "rx570"]]) {
      const { exitCode, stderr } = await gpuenv(command, { cwd });
      expect(stderr).toMatch(/no longer fits gpuenv.yaml:\n {2}\+ package: hello\nhint: .*lock --update/);
      expect(exitCode).toBe(2);
    }
    expect(read("gpuenv.lock")).toBe(locked);

    const { stdout } = await gpuenv(["lock", "--update", "--allow-expired-index"], { cwd, reject: true });
    expect(stdout).toMatch(/~ clinfo 0\.1 -> \d/);
    expect(stdout).toMatch(/\+ hello \d/);
    expect((await gpuenvJson(["lock"], { cwd })).json.written).toBe(false);
  });

  it("is left as it is when flags ask for something else", async () => {
    const { cwd, read } = project("gpu: rx580\n");
    await gpuenv(["lock"], { cwd, reject: true });
    const locked = read("gpuenv.lock");
    const { json, stderr } = await gpuenvJson(["plan", "--stack", "clover"], { cwd });
    expect([json.lock, read("gpuenv.lock")]).toEqual(["shipped", locked]);
    expect(stderr).toContain("does not cover these flags");
    expect((await gpuenv(["plan", "--stack", "clover", "--frozen"], { cwd })).exitCode).toBe(2);
  });

  it("holds every environment of the matrix", async () => {
    const { json } = await gpuenvJson(["lock"], project("matrix:\n  - gpu: rx580\n  - gpu: rx570\n  - gpu: vega56\n"));
    expect(json.environments.map(({ stack }) => stack)).toEqual(["rusticl", "rocm"]);
  });

  // These two files are as the first release wrote them. Never regenerate them: add new ones for a new format.
  it("opens in format version 1", async () => {
    const { cwd, path } = project();
    for (const name of ["gpuenv.yaml", "gpuenv.lock"])
      copyFileSync(join(repository, "test/formats/v1", name), path(name));
    expect((await gpuenvJson(["plan", "--frozen"], { cwd })).json).toMatchObject({
      stack: "rusticl",
      packages: ["hello"],
      lock: "project",
    });
  });
});
