import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { extract } from "tar";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { gpuenv, gpuenvJson, repository, temporaryFolder } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const rx580 = ["--gpu", "rx580"];
const inImage = async (script) => (await gpuenv(["run", ...rx580, "--", "sh", "-ec", script], { reject: true })).stdout;
const at = (level, { checks }) => checks.filter((check) => check.level === level);
const nothingListens = { GPUENV_MIRROR: "http://127.0.0.1:9/debian" };

let up;
beforeAll(async () => {
  up = await gpuenvJson(["up", ...rx580]);
});

describe("up with no card", () => {
  it("passes on the emulator, on the simulated card and on the CPU driver", () => {
    expect(up.exitCode, up.stderr).toBe(0);
    expect(up.json).toMatchObject({
      profile: "gfx803",
      stack: "rusticl",
      ok: true,
      evidence: ["emulated", "simulated", "cpu"],
    });
    expect(at("hardware", up.json)).toMatchObject([{ status: "skip" }]);
    for (const check of at("simulated", up.json)) {
      expect(check).toMatchObject({ status: "pass", device: expect.stringContaining("Radeon RX 580") });
    }
    const passed = at("cpu", up.json).filter(({ status }) => status === "pass");
    expect(passed.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["vector", "matrix", "buffers", "reduction", "atomics", "math", "images", "spirv"]),
    );
  });

  it("says that no card was tested and what to type next, with no network when warm", async () => {
    const { exitCode, stdout } = await gpuenv(["up", ...rx580], { env: nothingListens });
    expect(exitCode).toBe(0);
    expect(stdout).toContain("No card was tested");
    expect(stdout).not.toContain("Verified on hardware");
    expect(stdout).toMatch(/Next:\n.*run --gpu rx580 --on emulated -- clinfo -l/);
  });

  it("connects to no archive in a warm up or run, though a cold run does", async () => {
    const mirror = await startMirror(() => undefined);
    onTestFinished(() => mirror.close());
    const env = { ...mirror.env, GPUENV_SNAPSHOT: mirror.snapshotUrl };
    const run = ["run", ...rx580, "--on", "cpu", "--", "true"];
    for (const args of [["up", ...rx580], run]) await gpuenv(args, { env, reject: true });
    expect(mirror.load.connections).toBe(0);

    await gpuenv(run, { env: { ...env, GPUENV_HOME: temporaryFolder() } });
    expect(mirror.load.connections).toBeGreaterThan(0);
  });

  it("fails under --require hardware, and reports with no names in it", async () => {
    const { exitCode, stdout } = await gpuenv(["verify", ...rx580, "--require", "hardware", "--report"]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain("| hardware | device | fail |");
    expect(stdout).toMatch(/mesa-opencl-icd 25\.0/);
    expect(stdout).not.toMatch(new RegExp(`\\s${hostname()}\\s|/home/`));
  });

  it("fails when the driver lists no device", async () => {
    const stack = parse(readFileSync(join(repository, "profiles/stacks/rusticl.yaml"), "utf8"));
    const env = { GPUENV_PROFILES: userProfiles({ "stacks/rusticl.yaml": { ...stack, env: {} } }) };
    const { exitCode, json } = await gpuenvJson(["verify", ...rx580], { env });
    expect([exitCode, json.ok]).toEqual([1, false]);
    expect(at("simulated", json)).toMatchObject([{ name: "device", status: "fail" }]);
  });
});

describe("up with a card that cannot be used", () => {
  it("fails, whatever the other levels say, and explains as doctor does", async () => {
    const env = { GPUENV_SYSROOT: fakeHost({ cards: [{ ...cards.rx580, renderMode: 0 }] }) };
    const { exitCode, json, stderr } = await gpuenvJson(["up"], { env });
    expect([exitCode, json.ok]).toEqual([1, false]);
    expect(at("hardware", json)).toMatchObject([{ name: "device", status: "fail" }]);
    expect(json.evidence).toEqual(["simulated", "cpu"]);
    expect(json.findings[0].cause).toBe("device-permission");
    expect(stderr).toContain("no other stack is tried");
  });
});

describe("the image", () => {
  it("is small, and shares every layer with another card", async () => {
    expect(up.json.image.size).toBeLessThan(400e6);
    const { json } = await gpuenvJson(["build", "--gpu", "vega56", "--stack", "rusticl"], { env: nothingListens });
    expect(json.image.layers).toEqual(up.json.image.layers);
    expect(json.image.id).not.toBe(up.json.image.id);
  });

  it("is a whole Debian with one OpenCL driver, its licences and no compiler", async () => {
    expect(await inImage("dpkg --audit; ls /etc/OpenCL/vendors")).toBe("rusticl.icd");
    expect(await inImage("ls /usr/share/doc/mesa-opencl-icd /usr/share/doc/libc6 | grep -c copyright")).toBe("2");
    expect(await inImage("for name in cc gcc tcc clang fakeroot; do command -v $name || true; done")).toBe("");
  });

  it("names the snapshot archive and no mirror", async () => {
    const addresses = await inImage("grep -rhoE 'https?://[^ ]+' /etc/apt");
    for (const line of addresses.split("\n"))
      expect(line).toMatch(/^http:\/\/snapshot\.debian\.org\/archive\/.*\d{8}T\d{6}Z$/);
  });

  it("is written as an archive whose configuration has the image's ID", async () => {
    const folder = temporaryFolder();
    await gpuenv(["build", ...rx580, "--output", "image.tar"], { cwd: folder, reject: true });
    const configPath = `blobs/sha256/${up.json.image.id.slice(7)}`;
    await extract({ file: join(folder, "image.tar"), cwd: folder }, ["manifest.json", configPath]);
    const configuration = readFileSync(join(folder, configPath));
    expect(`sha256:${createHash("sha256").update(configuration).digest("hex")}`).toBe(up.json.image.id);
    expect(JSON.parse(configuration.toString()).rootfs.diff_ids).toEqual(up.json.image.layers);
    expect(JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"))[0].Config).toBe(configPath);
  });
});
