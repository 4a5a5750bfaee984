import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { readHostFacts } from "../../src/host/read-host-facts.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const catalog = await loadCatalog();
const factsOf = (host) => readHostFacts(fakeHost(host), catalog);
const pci = "sys/bus/pci/devices/0000:01:00.0";

test("reads a working card, its device nodes and the system", () => {
  const root = fakeHost({ cards: [cards.rx580], osRelease: 'ID=pop\nID_LIKE="ubuntu debian"\nPRETTY_NAME="Pop!_OS"' });
  expect(readHostFacts(root, catalog)).toMatchObject({
    gpus: [
      {
        name: "Radeon RX 580",
        profile: { gfx: "gfx803" },
        chip: { name: "polaris10" },
        slot: "0000:01:00.0",
        driver: "amdgpu",
        renderNode: { path: "/dev/dri/renderD128", hostPath: join(root, "dev/dri/renderD128"), group: "render" },
        inKfd: true,
        kfdTarget: "gfx803",
      },
    ],
    kfd: { path: "/dev/kfd", accessible: true },
    kernel: "6.1.0-25-amd64",
    distribution: { id: "pop", like: ["ubuntu", "debian"], name: "Pop!_OS" },
  });
});

test("orders cards by the bus, and numbers them as KFD does", () => {
  const { gpus } = factsOf({ cards: [cards.vega56, cards.cezanne] });
  expect(gpus).toMatchObject([
    { kfdTarget: "gfx90c", kfdOrder: 1, renderNode: { path: "/dev/dri/renderD129" } },
    { kfdTarget: "gfx900", kfdOrder: 0 },
  ]);
});

test("of two equal cards, tells which one KFD skipped", () => {
  const { gpus } = factsOf({
    cards: [
      { ...cards.rx580, kfd: undefined },
      { ...cards.rx580, slot: "0000:02:00.0" },
    ],
  });
  expect(gpus.map(({ inKfd, kfdOrder }) => [inKfd, kfdOrder])).toEqual([
    [false, undefined],
    [true, 0],
  ]);
});

test("lists cards with no driver or another one", () => {
  const facts = factsOf({
    cards: [{ ...cards.rx580, driver: null }, cards.hd7970, { ...cards.vega56, driver: "vfio-pci" }],
  });
  expect(facts.gpus.map(({ driver, renderNode }) => [driver, renderNode?.path])).toEqual([
    [undefined, undefined],
    ["radeon", "/dev/dri/renderD128"],
    ["vfio-pci", undefined],
  ]);
  expect(facts.kfd).toBeUndefined();
});

test.each([0o000, 0o444])("a node of mode %d is not accessible, even to root", (mode) => {
  const { gpus, kfd } = factsOf({ cards: [{ ...cards.rx580, renderMode: mode }], kfdMode: mode });
  expect([gpus[0].renderNode.accessible, kfd.accessible]).toEqual([false, false]);
});

test("keeps other vendors apart, and leaves out what is no GPU", () => {
  const audio = { slot: "0000:04:00.1", device: "aa68", classCode: "040300", driver: "snd_hda_intel" };
  const secondHead = { ...cards.hd5450, slot: "0000:04:00.2", classCode: "038000" };
  const { gpus, otherGpus } = factsOf({ cards: [cards.intel, cards.hd5450, audio, secondHead, cards.nvidia] });
  expect(gpus).toMatchObject([{ profile: undefined, declined: { olderThanGcn: true } }]);
  expect(otherGpus.map(({ declined }) => declined.name)).toEqual(["intel", "nvidia"]);
});

test("takes the generation of an unknown ID from KFD", () => {
  const unknown = { slot: "0000:01:00.0", device: "7fe0" };
  expect(factsOf({ cards: [{ ...unknown, kfd: 120001 }] }).gpus[0].profile.gfx).toBe("gfx1201");
  expect(factsOf({ cards: [unknown] }).gpus).toMatchObject([{ profile: undefined, declined: undefined }]);
});

test.each([
  ["attributes", { [`${pci}/vendor`]: "0x1002", [`${pci}/device`]: "0x67DF", [`${pci}/driver`]: "amdgpu" }],
  ["uevent", { [`${pci}/uevent`]: "DRIVER=amdgpu\nPCI_CLASS=30000\nPCI_ID=1002:67DF\n" }],
])("reads a tree of plain files that has only %s", (_, files) => {
  expect(factsOf({ files: { ...files, "dev/dri/renderD128": "" } }).gpus).toMatchObject([
    { profile: { gfx: "gfx803" }, driver: "amdgpu", renderNode: { path: "/dev/dri/renderD128" }, inKfd: false },
  ]);
});

test("gets past missing, garbled and blocking files", () => {
  expect(readHostFacts("/nowhere", catalog)).toEqual({ gpus: [], otherGpus: [] });
  const garbled = { "sys/class/kfd/kfd/topology/nodes/1/properties": "simd_count 4\nunique_id x\nlocation_id -1e99" };
  const root = fakeHost({ files: { ...garbled, [`${pci}/class`]: "\0\xff", "sys/bus/pci/devices/stray": "" } });
  mkdirSync(join(root, pci, "vendor"));
  execaSync("mkfifo", [join(root, pci, "uevent")]);
  expect(readHostFacts(root, catalog).gpus).toEqual([]);
});
