import { describe, expect, it } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { isInstallable } from "../../src/plan/choose-apps.ts";
import { makePlan } from "../../src/plan/make-plan.ts";

const catalog = await loadCatalog();
const plan = (gpu, apps, rest = {}) =>
  makePlan({ gpu, apps, needs: [], packages: [], force: false, ...rest }, catalog, noHost);

function refusal(...request) {
  try {
    plan(...request);
  } catch (error) {
    return error;
  }
  throw new Error("it was not refused");
}

describe("the stack for an app", () => {
  it.each([
    ["rx580", ["darktable", "hashcat", "pyopencl", "sycl"], "rusticl"],
    ["rx580", ["llama.cpp"], "vulkan"],
    ["vega56", ["darktable", "hashcat", "pyopencl"], "rocm"],
    ["vega56", ["darktable", "sycl"], "rusticl"],
    ["vega56", ["llama.cpp"], "vulkan"],
    ["gfx908", ["llama.cpp", "whisper.cpp"], "rocm"],
    ["rx580", ["llama.cpp", "rocblas"], "rocm-polaris"],
    ["rx580", ["stable-diffusion.cpp", "whisper.cpp"], "vulkan"],
    ["rx580", ["openmm", "tinygrad", "vapoursynth"], "rusticl"],
    ["rx580", ["pytorch"], "vulkan"],
    ["rx580", ["darktable", "llama.cpp"], "mesa"],
    ["vega56", ["darktable", "llama.cpp", "sycl"], "mesa"],
  ])("%s with %j gets %s", (gpu, apps, stack) => {
    expect(plan(gpu, apps).stack.name).toBe(stack);
  });

  it("keeps an app to the stacks in its onlyOn", () => {
    const sycl = catalog.apps.find(({ name }) => name === "sycl");
    const request = { gpu: "vega56", stack: "rocm", apps: ["sycl"], needs: [], packages: [], force: false };
    expect(() => makePlan(request, { ...catalog, apps: [{ ...sycl, needs: [] }] }, noHost)).toThrow(/rusticl alone/);
  });

  it("refuses vapoursynth under Clover, for want of images", () => {
    expect(refusal("rx580", ["vapoursynth"], { stack: "clover" }).message).toMatch(/clover.*images.*vapoursynth needs/);
  });

  it("refuses an app and a feature that no one stack has", () => {
    expect(refusal("vega56", ["sycl"], { needs: ["hip"] }).message).toMatch(/hip takes rocm.*sycl takes rusticl/);
  });
});

describe.each(["llama.cpp", "whisper.cpp"])("%s on HIP", (app) => {
  it("runs an RX 6700 XT as the gfx1030 that Debian has code for", () => {
    const { target, env } = plan("rx6700xt", [app], { stack: "rocm" });
    expect([target, env.HSA_OVERRIDE_GFX_VERSION]).toEqual(["gfx1030", "10.3.0"]);
  });

  it("is refused on the chips that rocBLAS has no code for, and no others", () => {
    const rocblas = catalog.apps.find(({ name }) => name === "rocblas");
    const onRocm = catalog.gpus.filter((gpu) => gpu.stacks.includes("rocm"));
    expect(onRocm.length).toBeGreaterThan(20);
    for (const gpu of onRocm) {
      if (isInstallable(rocblas, gpu)) expect(plan(gpu.gfx, [app], { stack: "rocm" }).features).toContain("hip");
      else
        expect(refusal(gpu.gfx, [app], { stack: "rocm" }), gpu.gfx).toMatchObject({
          message: expect.stringContaining("no code for this chip"),
          hint: expect.stringContaining("--stack vulkan"),
        });
    }
  });
});

describe("an app's name", () => {
  it("may be spelt in any case and punctuation, and counts once", () => {
    const { apps } = plan("rx580", ["llama-cpp", "llamacpp", "LLaMA.cpp", "llama_cpp", "llama"]);
    expect(apps.map(({ name }) => name)).toEqual(["llama.cpp"]);
  });

  it.each(["resolve", "DaVinci Resolve", "davinci_resolve"])("%s is davinci-resolve", (name) => {
    expect(refusal("rx580", [name]).message).toMatch(/cannot install davinci-resolve/);
  });

  it("gets near names, or the list, when it is unknown", () => {
    expect(refusal("rx580", ["hashkat"]).hint).toBe("did you mean hashcat?");
    expect(refusal("rx580", ["gimp"]).hint).toMatch(/darktable, .*hashcat, llama.cpp, .*; --package/);
  });
});

describe("an app that gpuenv does not install", () => {
  it.each([
    ["pytorch", "gfx90a", /are built for this target/],
    ["comfyui", "hd7970", /ROCm does not work/],
    ["comfyui", "vega56", /are built for this target/],
    ["comfyui", "rx6700xt", /gfx1030 code/],
    ["ollama", "rx580", /Vulkan/],
    ["blender", "hd7970", /turns GCN 1 away/],
    ["blender", "gfx90a", /does not support this one/],
    ["blender", "rx6700xt", /supports RDNA/],
  ])("%s on %s gets the facts for that card", (app, gpu, fact) => {
    expect(refusal(gpu, [app]).message).toMatch(fact);
  });

  it.each([
    ["ollama", "rx580", "llama.cpp"],
    ["ollama", "gfx908", "llama.cpp"],
    ["comfyui", "rx580", "stable-diffusion.cpp"],
    ["comfyui", "vega56", "stable-diffusion.cpp"],
  ])("%s on %s points to %s", (app, gpu, nearest) => {
    expect(refusal(gpu, [app]).hint).toContain(`--with ${nearest}`);
  });

  it.each(catalog.apps.filter(({ notInstalled }) => notInstalled).map(({ name }) => name))(
    "%s has a fact for every generation, and suggests only what can be planned there",
    (app) => {
      const profile = catalog.apps.find(({ name }) => name === app);
      for (const { gfx } of catalog.gpus.filter((gpu) => !isInstallable(profile, gpu))) {
        const { message, hint } = refusal(gfx, [app]);
        expect(message).toContain(`(${gfx}): `);
        for (const [, flag, value] of hint.matchAll(/--(with|need|stack) ([\w.-]+)/g)) {
          const request = { with: { apps: [value] }, need: { needs: [value] }, stack: { stack: value } }[flag];
          expect(() => plan(gfx, [], request), `${gfx}: --${flag} ${value}`).not.toThrow();
        }
      }
    },
  );
});
