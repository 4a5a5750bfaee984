import { expect, test } from "vitest";
import { identifyName } from "../../src/catalog/cards/identify-name.ts";
import { identifyPci } from "../../src/catalog/cards/identify-pci.ts";
import { cardsNamed, nameIndex } from "../../src/catalog/cards/name-index.ts";
import { keyOf, keysOf } from "../../src/catalog/cards/name-words.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { supportOf } from "../../src/catalog/support.ts";

const catalog = await loadCatalog();
const chips = catalog.gpus.flatMap((gpu) => gpu.chips.map((chip) => ({ gpu, chip })));

test("each generation ranks exactly the stacks that are offered on it, but for those that combine others", () => {
  for (const gpu of catalog.gpus) {
    const offered = catalog.stacks.filter(
      (stack) => !stack.notBuilt && !stack.combines && supportOf(stack, gpu).offered,
    );
    expect(gpu.stacks.toSorted(), gpu.gfx).toEqual(offered.map(({ name }) => name).sort());
    expect(gpu.stacks, gpu.gfx).not.toEqual([]);
  }
});

test("quirks and bad kernels are about stacks that the generation has", () => {
  for (const { gfx, stacks, quirks, badKernels } of catalog.gpus) {
    expect(stacks, gfx).toEqual(
      expect.arrayContaining([...quirks, ...badKernels].flatMap((each) => each.stacks ?? [])),
    );
  }
});

test("an override is set only for HIP under ROCm, within a family, and says what it runs as", () => {
  const overrides = catalog.gpus.flatMap((gpu) =>
    gpu.quirks.filter(({ env }) => env.HSA_OVERRIDE_GFX_VERSION).map((quirk) => ({ gpu, quirk })),
  );
  expect(overrides.map(({ gpu }) => gpu.gfx)).toContain("gfx1031");
  for (const { gpu, quirk } of overrides) {
    expect(quirk).toMatchObject({ stacks: ["rocm"], needs: ["hip"] });
    expect(quirk.runsAs).toBe(`gfx${quirk.env.HSA_OVERRIDE_GFX_VERSION.replaceAll(".", "")}`);
    expect(catalog.gpus.find(({ gfx }) => gfx === quirk.runsAs).family).toBe(gpu.family);
  }
});

test("a PCI ID belongs to one chip, and is not also declined", () => {
  const ids = chips.flatMap(({ chip }) => chip.pciIds);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
  const declinedOnly = { ...catalog, gpus: [] };
  expect(ids.filter((deviceId) => identifyPci({ vendorId: "1002", deviceId }, declinedOnly).declined)).toEqual([]);
});

test("boards have their chip's IDs, once each", () => {
  for (const { chip } of chips) {
    const ids = Object.values(chip.boards).flat();
    expect(chip.pciIds, chip.name).toEqual(expect.arrayContaining(ids.map((id) => id.slice(0, 4))));
    expect(new Set(ids).size, chip.name).toBe(ids.length);
  }
});

test("every name in a profile leads back to it", () => {
  const targetsOf = (name) => [...new Set(identifyName(name, catalog).cards.map(({ gpu }) => gpu.gfx))];
  for (const { gpu, chip } of chips) {
    for (const name of [gpu.gfx, gpu.example, chip.name]) expect(targetsOf(name), name).toEqual([gpu.gfx]);
    for (const name of [...gpu.aliases, ...chip.aliases, ...chip.products, ...Object.keys(chip.boards)])
      expect(targetsOf(name), name).toContain(gpu.gfx);
  }
});

test("names get the same key together as alone", () => {
  const names = chips.flatMap(({ chip }) => [...chip.aliases, ...chip.products]);
  expect(keysOf(names)).toEqual(names.map(keyOf));
});

test("looking one name up gives what the whole index has", () => {
  const index = nameIndex(catalog);
  expect([...index.keys()]).toEqual(expect.arrayContaining(["rx580", "580", "rx6900", "6900"]));
  for (const key of [...index.keys(), "rx", "58"]) {
    // A copy has had no look-ups yet, so it does not answer from the whole index.
    expect(cardsNamed(key, { ...catalog }), key).toEqual(index.get(key) ?? []);
  }
});

test("the look-ups of a long paste share the whole index", () => {
  const copy = { ...catalog };
  for (let count = 0; count < 100; count++) cardsNamed(`word${count}`, copy);
  expect(cardsNamed("rx580", copy)).toBe(nameIndex(copy).get("rx580"));
});
