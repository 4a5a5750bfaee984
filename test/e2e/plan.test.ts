import { describe, expect, it } from "vitest";
import { gpuenv, gpuenvJson } from "../support/gpuenv.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const offline = { GPUENV_MIRROR: "http://127.0.0.1:9/debian" };
const plan = (args, env = {}) => gpuenvJson(["plan", ...args], { env: { ...offline, ...env } });
const on = (host) => ({ GPUENV_SYSROOT: fakeHost(host) });
const alternative = ({ json }, name) => json.alternatives.find(({ stack }) => stack === name);

describe("plan", () => {
  it("gives the RX 580 rusticl, with its download size and the reason against rocm", async () => {
    const result = await plan(["--gpu", "rx580"]);
    expect(result.json).toMatchObject({ profile: "gfx803", stack: "rusticl", env: { RUSTICL_ENABLE: "radeonsi" } });
    expect(result.json.download.bytes).toBeGreaterThan(50e6);
    expect(alternative(result, "rocm")).toMatchObject({ usable: false, reason: expect.stringContaining("gfx803") });
    expect(alternative(result, "rocm-polaris").usable).toBe(true);
    expect(alternative(result, "amdgpu-pro").reason).toContain("proprietary");
  });

  it("reads the card from the host", async () => {
    expect((await plan([], on({ cards: [cards.vega56] }))).json).toMatchObject({ profile: "gfx900", stack: "rocm" });
  });

  it("chooses by need, and says why each other stack was passed over", async () => {
    const result = await plan(["--gpu", "rx580", "--need", "vulkan"]);
    expect(result.json.stack).toBe("vulkan");
    expect(alternative(result, "rusticl")).toMatchObject({ usable: false, reason: "offers no vulkan on gfx803" });
  });

  it("passes over ROCm on a host with no /dev/kfd", async () => {
    const result = await plan([], on({ cards: [{ ...cards.vega56, kfd: undefined }], kfdMode: null }));
    expect(result.json.stack).toBe("rusticl");
    expect(alternative(result, "rocm")).toMatchObject({ usable: false, reason: expect.stringContaining("/dev/kfd") });
  });

  it.each([
    [{ cards: [cards.hd7970] }, [], "amdgpu.si_support=1"],
    [{ cards: [{ ...cards.rx580, renderMode: 0 }] }, [], "may not open /dev/dri/renderD128"],
    [{ cards: [{ ...cards.rx580, driver: null }] }, [], "no kernel driver"],
    [{ cards: [cards.rx580], kernel: "6.13.4-arch1-1" }, ["--stack", "rocm-polaris"], "Linux 6.13.4"],
    [{ kernel: "5.15.153.1-microsoft-standard-WSL2" }, ["--gpu", "rx580"], "WSL"],
  ])("warns of a host problem and goes on: %#", async (host, args, warning) => {
    const { exitCode, stderr } = await plan(args, on(host));
    expect(stderr).toContain(warning);
    expect(exitCode).toBe(0);
  });

  it.each([
    [["--gpu", "rx5800"], /RX 580/],
    [[], /--gpu/],
    [["--gpu", "rx580", "--stack", "rocm"], /has no OpenCL for gfx803.*--stack rusticl.*--stack rocm-polaris/s],
    [["--gpu", "rx580", "--stack", "rustcl"], /did you mean rusticl/],
    [["--gpu", "rx580", "--stack", "amdgpu-pro", "--force"], /proprietary/],
    [["--gpu", "rx580", "--need", "device-enqueue"], /no Linux stack that we know.*Polaris.*Vega.*ROCm/],
    [["--gpu", "rx580", "--need", "vulkan,fp64"], /no one stack serves vulkan and fp64/],
    [["--gpu", "rx580", "--need", "image"], /did you mean images/],
    [["--gpu", "rx580", "--package", "git;reboot"], /not a Debian package name/],
    [["--gpu", "rx580", "--package", "git", "--frozen"], /gpuenv lock/],
  ])("refuses %j with the way out", async (args, expected) => {
    const { exitCode, json } = await plan(args);
    expect(`${json.error.message} ${json.error.hint}`).toMatch(expected);
    expect(exitCode).toBe(2);
  });

  it("refuses HIP on a slot with no PCIe atomics", async () => {
    const { exitCode, json } = await plan(["--need", "hip"], on({ cards: [{ ...cards.rx580, kfd: undefined }] }));
    expect([exitCode, json.error.code]).toEqual([2, "host-unsuitable"]);
    expect(json.error.message).toContain("PCIe atomics");
  });

  it("names the file, line and field of a mistake in a user's profile", async () => {
    const folder = userProfiles({ "apps/mine.yaml": "version: 1\nname: mine\nsummary: Mine\nneeds:\n  - imagse\n" });
    const { exitCode, json } = await plan(["--gpu", "rx580"], { GPUENV_PROFILES: folder });
    expect(exitCode).toBe(2);
    expect(json.error.message).toContain(`${folder}/apps/mine.yaml:5: needs.0:`);
  });
});

describe("list", () => {
  it("shows card by stack, and claims hardware for none", async () => {
    const { json } = await gpuenvJson(["list"]);
    const polaris = json.gpus.find(({ gfx }) => gfx === "gfx803");
    expect(polaris.stacks[0]).toMatchObject({ stack: "rusticl", evidence: "emulated" });
    expect(json.gpus.flatMap(({ stacks }) => stacks.map(({ evidence }) => evidence))).not.toContain("hardware");
    expect((await gpuenv(["list"])).stdout).toMatch(/gfx803 +Radeon RX 580 .*emulated\*/);
  });
});
