import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { maySurvivePruning } from "../../src/build/prune-rules.ts";
import { layerSteps } from "../../src/build/steps.ts";
import { forTarget } from "../../src/build/target-code.ts";
import { libraryProfile } from "../../src/catalog/library-profile.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { repository } from "../support/gpuenv.ts";

const catalog = await loadCatalog();

/** The steps of an image with one extra package, which brings these. */
function stepsFor(gpu, brought, stack = "rocm") {
  const plan = makePlan({ gpu, stack, apps: [], needs: [], packages: ["some-tool"], force: false }, catalog, noHost);
  const [lock] = JSON.parse(readFileSync(join(repository, `images/locks/${stack}.lock`), "utf8")).environments;
  const packages = ["some-tool", ...brought].map((name) => ({ ...lock.groups.base[0], name }));
  return layerSteps(plan, { ...lock, groups: { ...lock.groups, packages } }, catalog);
}
const keysOf = (...request) => stepsFor(...request).map(({ key }) => key);
const lastOf = (...request) => stepsFor(...request).at(-1);

describe("a package with code for many targets", () => {
  it("makes its own layer the card's, even as a dependency, and leaves those below shared", () => {
    const [vega, navi] = [keysOf("gfx900", ["librocblas4"]), keysOf("gfx1030", ["librocblas4"])];
    expect(vega.slice(0, -1)).toEqual(navi.slice(0, -1));
    expect(vega.at(-1)).not.toBe(navi.at(-1));
  });

  it.each(["libzstd1", "librocblas4-tests", "librocblas-doc"])("is not %s, whose layer stays shared", (name) => {
    expect(keysOf("gfx900", [name])).toEqual(keysOf("gfx1030", [name]));
  });

  it.each(["librocblas0", "librocblas12", "libggml0-backend-hip", "librocsolver0"])("is %s", (name) => {
    expect(lastOf("gfx906", [name]).inputs["setup.sh"]).toMatch(new RegExp(`${name} .*keep-targets.pl gfx906$`, "m"));
  });

  it.each([
    ["gfx900", ["gfx900"]],
    ["gfx90a", ["gfx90a"]],
    ["gfx90c", ["gfx900"]],
    ["gfx1031", ["gfx1030"]],
    ["gfx1201", []],
  ])("keeps for %s the files of %j, and those of no target", (gpu, kept) => {
    const survives = maySurvivePruning(lastOf(gpu, ["librocblas4"]).rules);
    const folder = "usr/lib/x86_64-linux-gnu/rocblas/4.4.1/library";
    const targets = ["gfx803", "gfx900", "gfx90a", "gfx1030"];
    expect(targets.filter((target) => survives(`${folder}/Kernels.so-000-${target}-xnack-.hsaco`))).toEqual(kept);
    expect(survives(`${folder}/TensileLibrary_Type_SS_fallback.dat`)).toBe(true);
  });

  it.each([
    ["rocm-polaris", "librocblas4"],
    ["rocm-5", "librocblas0"],
    ["rusticl", "librocblas0"],
  ])("is mended and held on gfx803 under %s", (stack, name) => {
    const { inputs } = lastOf("gfx803", [name], stack);
    expect(inputs["setup.sh"]).toMatch(/mend-tensile-gfx803\.pl.*avoid-atomic-kernels\.pl/s);
    expect(inputs.hold).toBe(`${name} hold\n`);
  });

  it("is neither on another card", () => {
    const { inputs } = lastOf("gfx900", ["librocblas4"]);
    expect([inputs["setup.sh"].includes("mend"), inputs.hold]).toEqual([false, ""]);
  });
});

it("keeps another target's code too where the user's own profile asks for it", () => {
  const mine = libraryProfile.parse({
    version: 1,
    name: "mine",
    alsoKeep: [{ targets: ["gfx1102"], code: ["gfx1100"] }],
  });
  const recipe = { prune: [], keep: [], files: [], hold: [] };
  const { setup } = forTarget(recipe, [{ name: "librocblas4" }], "gfx1102", [...catalog.libraries, mine]);
  expect(setup).toContain("keep-targets.pl gfx1102 gfx1100\n");
});

it.each([{ package: "lib; rm x" }, { package: "libx#", targetFiles: ["/usr/lib/x/*"] }])(
  "refuses the library %j",
  (library) => {
    expect(libraryProfile.safeParse({ version: 1, name: "mine", libraries: [library] }).success).toBe(false);
  },
);
