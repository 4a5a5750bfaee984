import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";

const rx580 = ["--gpu", "rx580"];

describe("--with", () => {
  it.each([
    [["--with", "darktable", "--stack", "clover"], "stack-ruled-out", /clover.*images.*darktable needs/],
    [["--with", "sycl", "--need", "hip"], "impossible-request", /hip takes rocm-polaris.*sycl takes rusticl$/],
    [["--with", "ollama"], "app-not-installable", /RX 580.*does not list this target/],
    [["--with", "darktabel"], "unknown-app", /darktabel/],
  ])("up %j exits 2 with the reason", async (flags, code, message) => {
    const { exitCode, json } = await gpuenvJson(["up", ...rx580, ...flags]);
    expect(exitCode).toBe(2);
    expect(json.error).toMatchObject({ code, message: expect.stringMatching(message), hint: expect.any(String) });
  });

  it("refuses a --volume that does not exist before it builds", async () => {
    const { exitCode, stderr } = await gpuenv(["up", ...rx580, "--with", "sycl", "--volume", "absent:/opt/dpcpp"]);
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/absent does not exist/);
  });
});

describe("list", () => {
  it("keeps the apps that it cannot install apart", async () => {
    const { json } = await gpuenvJson(["list", ...rx580]);
    const absent = json.apps.filter(({ installable }) => !installable);
    expect(absent.map(({ name }) => name)).toEqual(expect.arrayContaining(["comfyui", "davinci-resolve", "ollama"]));
    const appsOn = Object.fromEntries(json.gpus[0].stacks.map(({ stack, apps }) => [stack, apps]));
    expect(appsOn).toMatchObject({
      rusticl: expect.arrayContaining(["darktable", "hashcat", "pyopencl", "sycl"]),
      clover: expect.arrayContaining(["pyopencl"]),
      vulkan: expect.arrayContaining(["llama.cpp"]),
      mesa: expect.arrayContaining(["darktable", "llama.cpp", "sycl"]),
    });
    expect([...appsOn.clover, ...appsOn.vulkan]).not.toContain("darktable");
    expect(appsOn.rusticl).not.toContain("llama.cpp");
    for (const { name } of absent) expect(Object.values(appsOn).flat()).not.toContain(name);
    expect((await gpuenv(["list"])).stdout).toMatch(/sycl.*cannot install yet.*ollama/s);
  });
});

describe("an app's checks", () => {
  const ofApp = ({ checks }, app) => checks.filter((check) => check.app === app);

  it("skips sycl where no DPC++ is mounted, and says so", async () => {
    const { exitCode, json } = await gpuenvJson(["up", ...rx580, "--with", "sycl"]);
    expect(exitCode).toBe(0);
    expect(ofApp(json, "sycl")).toMatchObject([
      { name: "sycl", level: "hardware", status: "skip", detail: "this host has no Radeon RX 580" },
      { name: "sycl", level: "emulated", status: "skip", detail: expect.stringMatching(/DPC\+\+ is not mounted/) },
      { name: "sycl", level: "simulated", status: "skip", detail: expect.stringMatching(/DPC\+\+ is not mounted/) },
      { name: "sycl", level: "cpu", status: "skip", detail: expect.stringMatching(/--volume/) },
    ]);
    expect(json.summary).toMatch(/sycl was not checked: DPC\+\+ is not mounted/);
  });
});

describe("sycl-c++", () => {
  it("finds a DPC++ wherever it is mounted and adds the flags; the check fails when that does not compile", async () => {
    const root = join(temporaryFolder(), "my compiler");
    mkdirSync(join(root, "bin"), { recursive: true });
    mkdirSync(join(root, "x86_64-conda-linux-gnu/sysroot"), { recursive: true });
    writeFileSync(join(root, "bin/icpx"), '#!/bin/sh\nprintf "<%s>" "$@"\nexit 3\n', { mode: 0o755 });
    const check = ["sh", "/usr/local/lib/gpuenv/sycl/check.sh", "compare"];
    const result = await gpuenv(["run", ...rx580, "--with", "sycl", "--volume", root, "--", ...check]);
    expect(result).toMatchObject({ exitCode: 1, stdout: "DPC++ did not compile a SYCL kernel (status 3)" });
    expect(result.stderr).toContain("<-spirv-ext=-SPV_INTEL_memory_access_aliasing>");
    expect(result.stderr).toContain(`<--gcc-toolchain=${root}>`);
  });
});
