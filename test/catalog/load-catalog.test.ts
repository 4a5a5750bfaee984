import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { identifyName } from "../../src/catalog/cards/identify-name.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { repository, temporaryFolder } from "../support/gpuenv.ts";

function loadWith(files) {
  const folder = temporaryFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return loadCatalog(folder);
}

const gpu = (gfx, rest = "stacks: [rusticl]") => `version: 1
gfx: ${gfx}
title: Mine
example: Radeon RX 580
family: gfx8
chips: [{ name: mine, pciIds: ["67df"], products: [Radeon RX 580] }]
${rest}
`;
const rusticl = readFileSync(join(repository, "profiles/stacks/rusticl.yaml"), "utf8");

test("a user's profile wins the names and IDs that it claims, and no others", async () => {
  const catalog = await loadWith({ "gpus/mine.yaml": gpu("gfx899") });
  const targetsOf = (name) => identifyName(name, catalog).cards.map((card) => card.gpu.gfx);
  expect(["rx580", "1002:67df", "rx570"].map(targetsOf)).toEqual([["gfx899"], ["gfx899"], ["gfx803"]]);
});

test.each([
  ["gpus/a.yaml", gpu("gfx899", "stacks: [rusticl, rokm]"), /a\.yaml:7: stacks\.1: there is no stack "rokm"; .*rocm/],
  [
    "gpus/a.yaml",
    gpu("gfx899", "stacks: []\nquirks: [{ summary: x, source: 'https://example.org', stacks: [rokm] }]"),
    /a\.yaml:8: quirks\.0\.stacks: there is no stack "rokm"/,
  ],
  ["gpus/a.yaml", gpu("gfx899", "stack: []"), /a\.yaml:7: stack: unknown key/],
  ["stacks/a.yaml", rusticl.replace(/^suite: .*/m, "suite: hamm"), /a\.yaml:\d+: suite: there is no suite "hamm"/],
  [
    "stacks/a.yaml",
    rusticl.replace(/^simulator: .*/m, "simulator: x"),
    /a\.yaml:\d+: simulator: there is no simulator/,
  ],
  [
    "apps/a.yaml",
    "version: 1\nname: a\nsummary: a\nunsuitable: { rokm: no }",
    /a\.yaml:4: unsuitable\.rokm: there is no/,
  ],
])("a mistake in %s is refused with its line and field (%#)", async (path, text, message) => {
  await expect(loadWith({ [path]: text })).rejects.toThrow(message);
});

test("two of the user's profiles cannot claim one ID", async () => {
  const files = { "gpus/a.yaml": gpu("gfx898"), "gpus/b.yaml": gpu("gfx899") };
  await expect(loadWith(files)).rejects.toThrow("gfx898 and gfx899 both list the PCI ID 67df");
});
