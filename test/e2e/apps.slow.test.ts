import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { startDocker } from "../support/engines.ts";
import { gpuenv, gpuenvJson, repository, temporaryFolder } from "../support/gpuenv.ts";

const rx580 = ["--gpu", "rx580"];
const openclApps = ["darktable", "hashcat", "pyopencl"];
const withOpenclApps = [...rx580, "--with", openclApps.join(",")];
const checks = "/usr/local/lib/gpuenv";

const checksOf = ({ json }, app) => json.checks.filter(({ name }) => name === app);
const lastLine = ({ stdout }) => stdout.split("\n").at(-1);

function expectPasses(result, app, detail) {
  expect(checksOf(result, app)).toMatchObject([
    { level: "hardware", status: "skip" },
    {
      level: "emulated",
      status: "pass",
      device: expect.stringMatching(/RX 580/),
      detail: expect.stringMatching(detail),
    },
    {
      level: "simulated",
      status: "pass",
      device: expect.stringMatching(/RX 580/),
      detail: expect.stringMatching(/not run$/),
    },
    { level: "cpu", status: "pass", device: expect.stringMatching(/llvmpipe/), detail: expect.stringMatching(detail) },
  ]);
}

/** A user's copy of a built-in app, with other checks. The image stays the same. */
function withChecks(app, appChecks) {
  const folder = temporaryFolder();
  const profile = parse(readFileSync(join(repository, `profiles/apps/${app}.yaml`), "utf8"));
  mkdirSync(join(folder, "apps"));
  writeFileSync(join(folder, `apps/${app}.yaml`), stringify({ ...profile, checks: appChecks }));
  return { env: { GPUENV_PROFILES: folder } };
}

describe("darktable, hashcat and pyopencl on the RX 580", () => {
  let up;
  beforeAll(async () => {
    up = await gpuenvJson(["up", ...withOpenclApps]);
  });

  it.each([
    ["darktable", /modules through OpenCL matches the CPU's/],
    ["hashcat", /recovered a three-letter MD5/],
    ["pyopencl", /match NumPy/],
  ])("%s passes through up", (app, detail) => expectPasses(up, app, detail));

  it("is ok, on the base and stack layers of the plain image", async () => {
    expect(up.json).toMatchObject({ ok: true, stack: "rusticl" });
    const { layers } = (await gpuenvJson(["build", ...rx580])).json.image;
    expect(up.json.image.layers.slice(0, -openclApps.length)).toEqual(layers);
  });

  describe("on a card that computes nothing", () => {
    const simulated = (flags, ...command) =>
      gpuenv(["run", ...withOpenclApps, "--on", "simulated", ...flags, "--", ...command]);

    it.each([
      ["pyopencl", ["python3", `${checks}/pyopencl/check.py`, "compare"], /differs from NumPy's/],
      ["hashcat", ["sh", `${checks}/hashcat/check.sh`, "recover"], /did not recover/],
      ["darktable", ["sh", `${checks}/darktable/check.sh`, "export"], /differs from the CPU's/],
    ])("%s's results fail", async (_, command, detail) => {
      const result = await simulated([], ...command);
      expect([result.exitCode, lastLine(result)]).toEqual([1, expect.stringMatching(detail)]);
    });

    it.each([
      ["pyopencl", ["python3", `${checks}/pyopencl/check.py`, "compile"]],
      ["darktable", ["sh", `${checks}/darktable/check.sh`, "enable"]],
    ])("%s fails on another device than the one that was verified", async (_, command) => {
      const result = await simulated(["--env", "GPUENV_DEVICE=Radeon VII"], ...command);
      expect([result.exitCode, lastLine(result)]).toEqual([1, expect.stringMatching(/RX 580.*and not Radeon VII/)]);
    });

    it("hashcat fails with no device", async () => {
      const result = await simulated(["--env", "RUSTICL_ENABLE="], "sh", `${checks}/hashcat/check.sh`, "compile");
      expect([result.exitCode, lastLine(result)]).toEqual([1, expect.stringMatching(/found no device/)]);
    });

    it("darktable fails without the wrappers that carry its settings", async () => {
      const result = await simulated(["--env", "PATH=/usr/bin"], "sh", `${checks}/darktable/check.sh`, "enable");
      expect([result.exitCode, lastLine(result)]).toEqual([1, expect.stringMatching(/enables no OpenCL device/)]);
    });

    it("darktable fails when its export quietly takes the processor", async () => {
      const quiet = join(temporaryFolder(), "darktable-cli");
      writeFileSync(quiet, '#!/bin/sh\nexec /usr/bin/darktable-cli "$@"\n', { mode: 0o755 });
      const flags = ["--volume", `${quiet}:/usr/local/bin/darktable-cli`];
      const result = await simulated(flags, "sh", `${checks}/darktable/check.sh`, "export");
      expect([result.exitCode, lastLine(result)]).toEqual([1, expect.stringMatching(/ran demosaic on the processor/)]);
    });

    it("darktable takes the card in spite of an existing darktablerc, and leaves that as it was", async () => {
      const script = `export XDG_CONFIG_HOME=/tmp/old && mkdir -p /tmp/old/darktable && cd /tmp/old/darktable
        printf 'opencl=FALSE\\nclplatform_rusticl=FALSE\\n' >darktablerc
        sh ${checks}/darktable/check.sh enable && grep -ix clplatform_rusticl=false darktablerc`;
      expect((await simulated([], "sh", "-ec", script)).exitCode).toBe(0);
    });
  });

  describe("in a plain docker run, as a user with no home", () => {
    let docker;
    beforeAll(async () => {
      docker = await startDocker();
      await gpuenv(["run", ...withOpenclApps, "--runtime", "docker", "--", "true"], { env: docker.env });
    });
    afterAll(() => docker?.stop());

    it.concurrent.each([
      ["pyopencl", `python3 ${checks}/pyopencl/check.py compile`],
      ["hashcat", `sh ${checks}/hashcat/check.sh compile`],
      ["darktable", `sh ${checks}/darktable/check.sh enable`],
    ])("%s compiles for the card", async (_, command) => {
      const run = ["run", "--rm", "--network=none", "--user=4321:4321", up.json.image.id];
      const { stdout } = await docker.cli([...run, "sh", "-c", `env $GPUENV_SIMULATED_ENV ${command}`]);
      expect(stdout).toMatch(/the card.*not run$/);
    });
  });
});

describe("llama.cpp on the RX 580", () => {
  const flags = [...rx580, "--with", "llama.cpp"];

  it("passes through up, on Vulkan", async () => {
    const up = await gpuenvJson(["up", ...flags]);
    expectPasses(up, "llama.cpp", /(\d+) of \1 matrix products match/);
    expectPasses(up, "llama.cpp-inference", /predicts what the CPU does/);
    expect(up.json).toMatchObject({ ok: true, stack: "vulkan" });
  });

  it("fails up on wrong results, on a missing device and on a hang", async () => {
    const check = `sh ${checks}/llama.cpp/check.sh compare`;
    const profiles = withChecks("llama.cpp", [
      { simulated: check, run: `VK_DRIVER_FILES=/nowhere ${check}` },
      { name: "slow", run: "echo waiting >&2; sleep 600", timeoutSeconds: 2 },
    ]);
    const up = await gpuenvJson(["up", ...flags], profiles);
    expect([up.exitCode, up.json.ok]).toEqual([1, false]);
    expect(up.json.checks.filter(({ status }) => status === "fail")).toMatchObject([
      { level: "emulated", detail: expect.stringMatching(/no Vulkan device/) },
      { level: "emulated", name: "llama.cpp-slow", fault: "hang" },
      { level: "simulated", detail: expect.stringMatching(/computes nothing/), log: expect.stringMatching(/FAIL/) },
      { level: "cpu", detail: expect.stringMatching(/no Vulkan device/) },
      { name: "llama.cpp-slow", fault: "hang", log: "waiting" },
    ]);
  });
});
