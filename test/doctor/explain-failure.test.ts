import { expect, onTestFinished, test, vi } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { explainFailure } from "../../src/doctor/explain-failure.ts";
import { readHostFacts } from "../../src/host/read-host-facts.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const catalog = await loadCatalog();

function explain(tree, stack, log = "") {
  const sysroot = fakeHost(tree);
  const host = readHostFacts(sysroot, catalog);
  const plan = makePlan({ gpu: "rx580", stack, apps: [], needs: [], packages: [], force: true }, catalog, host);
  return explainFailure({ catalog, profilesFolder: sysroot, sysroot, host, plan, log });
}

const skipped = { cards: [{ ...cards.rx580, kfd: undefined }] };

test("a card that KFD skipped explains ROCm's failure, and not rusticl's", async () => {
  expect(await explain(skipped, "rocm-polaris")).toMatchObject([{ cause: "pcie-atomics", severity: "error" }]);
  expect(await explain(skipped, "rusticl")).toEqual([]);
});

test("the host's drivers and variables do not count", async () => {
  const files = { "etc/OpenCL/vendors/amdocl64.icd": "/opt/gone/libamdocl64.so" };
  vi.stubEnv("HSA_OVERRIDE_GFX_VERSION", "11.0.0");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await explain({ cards: [cards.rx580], files }, "rusticl", "no OpenCL platform: none")).toEqual([]);
});

test("the log counts, and the fix is another stack than the one that failed", async () => {
  const [finding] = await explain({ cards: [cards.rx580] }, "rusticl", "wrong result: sum, element 3 is 0, expected 7");
  expect(finding.cause).toBe("wrong-results");
  expect(finding.fix).toMatch(/--stack (?!rusticl)/);
});

test("with no card, a hang is not blamed on the kernel", async () => {
  expect(await explain({}, "rocm-polaris", "hung: no answer within 30 s")).toEqual([]);
});
