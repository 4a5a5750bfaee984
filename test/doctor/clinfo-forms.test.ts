import { describe, expect, test } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { cardNamed } from "../../src/doctor/card.ts";
import { examineText } from "../../src/doctor/examine-text.ts";
import { loadKnowledge } from "../../src/doctor/knowledge.ts";
import { gpusInText } from "../../src/host/gpus-in-text.ts";

const catalog = await loadCatalog();
const knowledge = await loadKnowledge(catalog);
const rocm = "AMD Accelerated Parallel Processing";
const rx580 = "AMD Radeon RX 580 Series (radeonsi, polaris10, ACO, DRM 3.49, 6.12.0)";

// The distributions' forms follow what clinfo prints for a simulated RX 580. Each takes [platform, ...devices] lists.
const listing = (head, platform, device) => (platforms, images) => [
  ...head(platforms),
  ...platforms.flatMap(([name, ...devices], p) => [
    platform(name, devices.length, p),
    ...devices.map((each, d) => device(each, images, d, p)),
  ]),
];
const forms = {
  clinfo: listing(
    (all) => [`Number of platforms    ${all.length}`, ...all.map(([name]) => `  Platform Name    ${name}`)],
    (name, count) => `\n  Platform Name    ${name}\nNumber of devices    ${count}`,
    (name, images) => `  Device Name    ${name}\n  Device Type    GPU\n  Image support    ${images ? "Yes" : "No"}`,
  ),
  "clinfo --raw": listing(
    (all) => [`#PLATFORMS    ${all.length}`, ...all.map(([name]) => `  CL_PLATFORM_NAME    ${name}`)],
    (name, count) => `[ICD/*]    CL_PLATFORM_NAME    ${name}\n[ICD/*]  #DEVICES    ${count}`,
    (name, images, d) =>
      [`NAME    ${name}`, "TYPE    CL_DEVICE_TYPE_GPU", `IMAGE_SUPPORT    ${images ? "CL_TRUE" : "CL_FALSE"}`]
        .map((field) => `[ICD/${d}]    CL_DEVICE_${field}`)
        .join("\n"),
  ),
  "AMD's clinfo": listing(
    (all) => [`Number of platforms:\t\t ${all.length}`, ...all.map(([name]) => `  Platform Name:\t\t ${name}`)],
    (name, count) => `\n  Platform Name:\t\t ${name}\nNumber of devices:\t\t ${count}`,
    (name, images) =>
      `  Device Type:\t\t CL_DEVICE_TYPE_GPU\n  Image support:\t\t ${images ? "Yes" : "No"}\n  Name:\t\t ${name}`,
  ),
  "clinfo -l": listing(
    () => [],
    (name, _, p) => `Platform #${p}: ${name}`,
    (name, _, d) => ` \`-- Device #${d}: ${name}`,
  ),
  "clinfo --raw -l": listing(
    () => [],
    (name, _, p) => `${p}: ${name}`,
    (name, _, d, p) => `${p}.${d}: ${name}`,
  ),
};

function read(lines) {
  const text = lines.join("\n");
  const { status, findings } = examineText(text, cardNamed({ gfx: "gfx803" }, catalog), knowledge);
  const gpus = gpusInText(text, catalog).map(({ profile }) => profile?.gfx);
  return { gpus, status, causes: findings.map(({ cause }) => cause) };
}

describe.each(Object.entries(forms))("detect and doctor read %s", (_, print) => {
  test.each([
    ["a card", [["rusticl", rx580]], ["gfx803"], "working", undefined],
    ["two cards", [["rusticl", rx580, rx580]], ["gfx803", "gfx803"], "working", undefined],
    ["a bare chip name", [[rocm, "Ellesmere"]], ["gfx803"], "working", undefined],
    ["an empty rusticl", [["rusticl"]], [], "failing", "rusticl-not-enabled"],
    ["llvmpipe alone", [["rusticl", "llvmpipe (LLVM 19.1.7, 256 bits)"]], [], "failing", "rusticl-not-enabled"],
    ["an empty ROCm", [[rocm]], [], "failing", "rocm-rejects-gfx8"],
    ["another maker's card", [["NVIDIA CUDA", "NVIDIA GeForce GTX 1060"]], [], "failing", "no-platform"],
  ])("with %s", (_, platforms, gpus, status, cause) => {
    const answer = read(print(platforms, true));
    expect([answer.gpus, answer.status, answer.causes[0]]).toEqual([gpus, status, cause]);
  });
});

test.each(["clinfo --raw", "AMD's clinfo"])("%s shows no platform, no images and a twin as clinfo does", (form) => {
  const rusticl = ["rusticl", rx580];
  for (const [cause, platforms, images] of [
    ["no-platform", [], true],
    ["clover-no-images", [["Clover", rx580]], false],
    ["icd-conflict", [rusticl, rusticl], true],
  ]) {
    const answer = read(forms[form](platforms, images));
    expect(answer.causes).toContain(cause);
    expect(answer).toEqual(read(forms.clinfo(platforms, images)));
  }
});
