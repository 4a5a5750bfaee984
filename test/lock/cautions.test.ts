import { expect, it } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { cautionsFor } from "../../src/lock/cautions.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";

const catalog = await loadCatalog();

function cautions(gpu, stack, group, name) {
  const plan = makePlan({ gpu, stack, apps: [], needs: [], packages: ["some-tool"], force: false }, catalog, noHost);
  return cautionsFor(plan, { groups: { base: [], stack: [], packages: [], [group]: [{ name }] } }, catalog);
}

it.each([
  ["rx580", "rusticl", "libopenmm8.1", /wrong numbers.*--with openmm/],
  ["rx580", "rocm-polaris", "librocblas4", /owner reports further wrong/],
  ["rx580", "rocm-5", "librocblas0", /owner reports further wrong/],
])("%s under %s is warned of %s, even as a dependency", (gpu, stack, name, warning) => {
  expect(cautions(gpu, stack, "packages", name)).toEqual([expect.stringMatching(warning)]);
});

it.each([
  ["another card", "vega56", "rocm", "packages", "librocblas4"],
  ["another stack", "rx580", "rocm-5", "packages", "libopenmm8.1"],
  ["another release", "rx580", "rusticl", "packages", "libopenmm8.6"],
  ["a build's tool, which the image lacks", "rx580", "rocm-5", "tools:mine", "librocblas0"],
])("there is no warning for %s", (_, ...request) => expect(cautions(...request)).toEqual([]));

it("refuses a caution for a stack that does not exist", async () => {
  const profile = { version: 1, name: "mine", cautions: [{ package: "libx", stacks: ["rustcl"], warning: "wrong" }] };
  await expect(loadCatalog(userProfiles({ "libraries/mine.yaml": profile }))).rejects.toThrow(/no stack "rustcl"/);
});
