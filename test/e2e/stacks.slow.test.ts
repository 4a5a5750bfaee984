import { describe, expect, it } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { simulatedEnv, supportOf } from "../../src/catalog/support.ts";
import { supportByCard } from "../../src/plan/support-table.ts";
import { gpuenv, gpuenvJson } from "../support/gpuenv.ts";

const MB = 1_000_000;
const catalog = await loadCatalog();
const passedAt = (level, { checks }) => checks.filter((check) => check.level === level && check.status === "pass");

async function linesOf(environment, script) {
  const { stdout } = await gpuenv(["run", ...environment, "--", "sh", "-ec", script], { reject: true });
  return stdout.split("\n").filter(Boolean);
}

describe("rocm on Polaris", () => {
  it("is refused, with the stacks that work", async () => {
    const { exitCode, stderr } = await gpuenv(["up", "--gpu", "rx580", "--stack", "rocm"]);
    expect(exitCode).toBe(2);
    expect(stderr).toContain("rocm (6.4) has no OpenCL for gfx803 (Radeon RX 580): AMD's runtime turns this");
    for (const stack of ["rocm-polaris", "rocm-5", "rusticl"]) expect(stderr).toContain(`--stack ${stack}`);
  });

  it("builds under --force and finds no OpenCL device, though the layer below sees the card", async () => {
    const forced = ["--gpu", "rx580", "--stack", "rocm", "--force"];
    const { exitCode, json } = await gpuenvJson(["up", ...forced]);
    expect(exitCode).toBe(1);
    expect(json).toMatchObject({ ok: false, image: { id: expect.stringMatching(/^sha256:/) } });
    expect(json.checks).toContainEqual(expect.objectContaining({ name: "device", level: "simulated", status: "fail" }));
    expect(passedAt("simulated", json)).toEqual([]);
    expect(await linesOf([...forced, "--on", "simulated"], "rocminfo | grep 'Marketing Name'")).toContainEqual(
      expect.stringContaining("Radeon RX 580"),
    );
  });
});

const rocm = { limit: 450 * MB, drivers: ["libamdocl64.so"], vendors: ["amdocl64.icd"], tools: "clinfo rocminfo" };
describe.each([
  { stack: "rusticl", limit: (773 / 2) * MB, drivers: ["libRusticlOpenCL.so"], vendors: ["rusticl.icd"], cpu: true },
  { stack: "clover", limit: 400 * MB, drivers: ["libMesaOpenCL.so", "pipe_radeonsi.so"], vendors: ["mesa.icd"] },
  { stack: "rocm", gpu: "vega56", device: "Radeon RX Vega", ...rocm },
  { stack: "rocm-5", ...rocm },
  { stack: "rocm-polaris", ...rocm },
  {
    stack: "vulkan",
    limit: 400 * MB,
    drivers: ["libvulkan_lvp.so", "libvulkan_radeon.so"],
    vendors: ["radeon_icd.json"],
    tools: "vulkaninfo",
    cpu: true,
  },
])("$stack", ({ stack, gpu = "rx580", device = "Radeon RX 580", limit, drivers, vendors, tools = "clinfo", cpu }) => {
  const environment = ["--gpu", gpu, "--stack", stack];

  it("passes up on the emulator and the simulated card, within its size", async () => {
    const { exitCode, stderr, json } = await gpuenvJson(["up", ...environment, "--require", "emulated"]);
    expect(exitCode, stderr + JSON.stringify(json)).toBe(0);
    const simulated = passedAt("simulated", json);
    expect(simulated.map(({ name }) => name)).toEqual(expect.arrayContaining(["claims", "vector", "matrix"]));
    for (const check of simulated) expect(check.device).toContain(device);
    expect(passedAt("cpu", json).some(({ name }) => name === "matrix")).toBe(cpu ?? false);
    expect(passedAt("hardware", json)).toEqual([]);
    expect(
      passedAt("emulated", json)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(simulated.map(({ name }) => name).sort());
    expect(json.evidence).toContain("emulated");
    expect(json.image.size).toBeLessThan(limit);
  });

  it("offers apps one driver, and holds no other vendor's", async () => {
    const registered = "find /etc/OpenCL/vendors /usr/share/vulkan/icd.d -type f -printf '%f\\n' 2>/dev/null || true";
    expect(await linesOf(environment, registered)).toEqual(vendors);
    const libraries = await linesOf(environment, "find /usr/lib -type f -name '*.so*' -printf '%f\\n'");
    const found = libraries.filter((name) => /^(pipe_|libvulkan_|lib\w+OpenCL|libamdocl)|_dri\.so|INTEL/.test(name));
    expect(found.map((name) => name.replace(/\.so.*/, ".so")).sort()).toEqual(drivers);
  });

  it("is a whole Debian, with its tools and licences", async () => {
    const script = `
      dpkg --audit
      for tool in ${tools}; do command -v $tool >/dev/null || echo "no $tool"; done
      for name in $(dpkg-query --show --showformat '\${Package} '); do
        [ -e /usr/share/doc/$name/copyright ] || echo "no licence for $name"
      done`;
    expect(await linesOf(environment, script)).toEqual([]);
  });

  it("shows an app neither the simulator nor a CPU driver in a normal run", async () => {
    const list = `${stack === "vulkan" ? "vulkaninfo --summary" : "clinfo -l"} 2>&1 || true`;
    const devices = async (level) =>
      (await linesOf([...environment, ...level], list)).filter((line) => /Device #|deviceName/.test(line));
    expect(await devices([])).toEqual([]);
    expect(await devices(["--on", "simulated"])).toHaveLength(1);
  });
});

describe("each generation with a simulator", () => {
  const simulatedBy = (gpu) =>
    catalog.stacks.filter((stack) => supportOf(stack, gpu).offered && simulatedEnv(catalog, stack, gpu));

  it.each(catalog.gpus.filter((gpu) => simulatedBy(gpu).length > 0))("$gfx passes up", async (gpu) => {
    const { exitCode, stderr, json } = await gpuenvJson(["up", "--gpu", gpu.gfx]);
    expect(exitCode, stderr + JSON.stringify(json)).toBe(0);
    expect(json.stack).toBe(gpu.stacks[0]);
    expect(passedAt("simulated", json).length > 0).toBe(simulatedBy(gpu).some(({ name }) => name === json.stack));
    // The sample of the support table: each generation's default stack.
    const cell = supportByCard(catalog)
      .find(({ gfx }) => gfx === gpu.gfx)
      .stacks.find(({ stack }) => stack === json.stack);
    expect(json.evidence[0]).toBe(cell.evidence);
  });

  it("gives a Vega rocm, with device-side enqueue and images", async () => {
    const { exitCode, json } = await gpuenvJson(["up", "--gpu", "vega56"]);
    expect([exitCode, json.stack]).toEqual([0, "rocm"]);
    expect(passedAt("simulated", json).map(({ name }) => name)).toEqual(
      expect.arrayContaining(["device-enqueue", "images", "fp64"]),
    );
  });
});
