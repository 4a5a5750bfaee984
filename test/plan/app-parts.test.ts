import { describe, expect, it } from "vitest";
import { appProfile } from "../../src/catalog/app-profile.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { featureNames } from "../../src/catalog/names.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { planAll } from "../../src/plan/plan-all.ts";
import { supportByCard } from "../../src/plan/support-table.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";

const builtIn = await loadCatalog();
const request = { apps: [], needs: [], packages: [], force: false };
const profile = (keys) => ({ version: 1, name: "mine", summary: "Mine", ...keys });
const withApp = (keys) => ({ ...builtIn, apps: [appProfile.parse(profile(keys))] });
const plan = (keys, gpu, stack) => makePlan({ ...request, gpu, stack, apps: ["mine"] }, withApp(keys), noHost);

describe("an app's parts", () => {
  const parts = [
    { api: "vulkan", packages: ["for-vulkan"], env: { BACK_END: "vulkan" }, checks: [{ name: "vulkan", run: "true" }] },
    { api: "hip", needs: ["hip"], packages: ["for-hip"], setup: "second" },
    { suites: ["trixie"], packages: ["for-trixie"] },
    { stacks: ["vulkan-25"], packages: ["for-old-mesa"] },
  ];
  const app = { packages: ["common"], env: { BACK_END: "none" }, setup: "first", parts };

  it.each([
    ["vulkan", ["for-vulkan"]],
    ["mesa-25", ["for-vulkan", "for-old-mesa"]],
    ["rocm-polaris", ["for-hip"]],
    ["rocm-5", ["for-hip", "for-trixie"]],
  ])("on %s add %j", (stack, packages) => {
    expect(plan(app, "rx580", stack).apps[0].packages).toEqual(["common", ...packages]);
  });

  it("bring their variables, checks, scripts and add-ons", () => {
    expect(plan(app, "rx580", "mesa")).toMatchObject({
      env: { BACK_END: "vulkan" },
      apps: [{ setup: "first", checks: [{ name: "vulkan", api: "vulkan" }] }],
    });
    expect(plan(app, "vega56")).toMatchObject({ addOns: [{ feature: "hip" }], apps: [{ setup: "first\nsecond" }] });
  });

  it("rule out a stack that has none of their APIs, or lacks what a part needs", () => {
    expect(() => plan(app, "rx580", "rusticl")).toThrow(/offers no vulkan or hip on gfx803, which mine needs/);
    expect(() => plan({ parts: [{ api: "opencl", needs: ["images"] }] }, "rx580", "clover")).toThrow(/no images/);
  });

  it("go to the stack that has what the app prefers, where the card has one", () => {
    const stackOn = (gpu) => plan({ ...app, prefers: ["vulkan"] }, gpu).stack.name;
    expect([stackOn("vega56"), stackOn("gfx908")]).toEqual(["vulkan", "rocm"]);
  });

  it.each([{ stacks: ["rustcl"] }, { suites: ["sid"] }])("may not name %j", async (part) => {
    const folder = userProfiles({ "apps/mine.yaml": profile({ parts: [part] }) });
    await expect(loadCatalog(folder)).rejects.toThrow(/there is no (stack "rustcl"|suite "sid")/);
  });
});

describe("an app that is installed for some cards", () => {
  const notInstalled = [{ families: ["gfx11"], fact: "too new", nearest: "another" }];
  const app = { notInstalled, installedOn: { families: ["gfx8"] } };

  it("is planned and listed for those, and explained for the others", () => {
    expect(plan(app, "rx580").apps).toHaveLength(1);
    expect(() => plan(app, "gfx1100")).toThrow(/cannot install mine for this card.*too new/);
    const listed = supportByCard(withApp(app)).filter(({ stacks }) => stacks.some(({ apps }) => apps.length > 0));
    expect(listed.map(({ gfx }) => gfx)).toEqual(["gfx801", "gfx802", "gfx803", "gfx810"]);
  });

  it("is installed for none without installedOn", () => {
    expect(() => plan({ notInstalled }, "rx580")).toThrow(/cannot install mine yet/);
  });
});

describe("a stack that combines others", () => {
  const stackFor = (needs, catalog = builtIn) => makePlan({ ...request, gpu: "rx580", needs }, catalog, noHost);

  it("is chosen only where no other will do, also for a card whose profile ranks few stacks", () => {
    const gpus = builtIn.gpus.map((gpu) => ({ ...gpu, stacks: ["rusticl"] }));
    expect(stackFor(["vulkan"], { ...builtIn, gpus }).stack.combines).toBeUndefined();
    expect(stackFor(["vulkan", "images"]).stack.name).toBe("mesa");
  });

  it("takes no request from a stack that met it alone", () => {
    const apart = { ...builtIn, stacks: builtIn.stacks.filter(({ combines }) => !combines) };
    const choose = (asked, catalog) => makePlan({ ...request, ...asked }, catalog, noHost).stack.name;
    const wishes = [
      ...featureNames.map((feature) => ({ needs: [feature] })),
      ...["darktable", "hashcat", "llama.cpp", "pyopencl", "sycl"].map((app) => ({ apps: [app] })),
    ];
    let met = 0;
    for (const asked of builtIn.gpus.flatMap(({ gfx }) => [{}, ...wishes].map((wish) => ({ gpu: gfx, ...wish })))) {
      let alone;
      try {
        alone = choose(asked, apart);
      } catch {
        continue;
      }
      expect(choose(asked, builtIn), JSON.stringify(asked)).toBe(alone);
      met++;
    }
    expect(met).toBeGreaterThan(400);
  });

  it("is tried and published only then", () => {
    const published = (needs) =>
      planAll({ ...request, needs }, { gpu: "rx580" }, builtIn).map(({ stack }) => stack.name);
    expect([stackFor(["vulkan"]).worthTrying, published(["vulkan"])]).toEqual([["vulkan-25"], ["vulkan", "vulkan-25"]]);
    expect(stackFor(["vulkan", "images"]).worthTrying).toEqual(["mesa-25"]);
    expect(published(["vulkan", "images"])).toEqual(["mesa", "mesa-25"]);
  });

  it("is held to what a profile says of its parts", () => {
    expect(() => plan({ unsuitable: { rusticl: "too slow" } }, "rx580", "mesa")).toThrow(/too slow/);
    expect(plan({ onlyOn: { stacks: ["rusticl"], reason: "so" } }, "rx580", "mesa").stack.name).toBe("mesa");
  });
});
