import { expect, it } from "vitest";
import { assembleImage } from "../../src/build/assemble-image.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { shippedLock } from "../../src/lock/shipped-locks.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { requestFrom } from "../../src/project/project.ts";
import { formatSbom } from "../../src/publish/sbom.ts";

const catalog = await loadCatalog();
const plan = makePlan(requestFrom([{ gpu: "rx580", stack: "rocm-polaris" }]), catalog, noHost);
const sbom = JSON.parse(formatSbom(plan, await shippedLock(plan), assembleImage(plan, []), catalog));
const names = new Map([...sbom.packages, ...sbom.files].map((item) => [item.SPDXID, item.name ?? item.fileName]));
const statements = sbom.relationships.map(
  (item) => `${names.get(item.spdxElementId)} ${item.relationshipType} ${names.get(item.relatedSpdxElement)}`,
);

it("names packages, their sources and the patch, and keeps tools out of the image", () => {
  expect(statements).toEqual(
    expect.arrayContaining(["gfx803-rocm-polaris CONTAINS libc6", "libc6 GENERATED_FROM glibc"]),
  );
  expect(statements).toContainEqual(expect.stringMatching(/^\.\/patches\/rocm-polaris\.patch PATCH_APPLIED /));
  expect(statements).toContainEqual(expect.stringMatching(/^cmake BUILD_TOOL_OF /));
  expect(statements).not.toContain("gfx803-rocm-polaris CONTAINS cmake");
});

it("has well-formed IDs, each used once and each defined", () => {
  expect(names.size).toBe(sbom.packages.length + sbom.files.length);
  for (const id of names.keys()) expect(id).toMatch(/^SPDXRef-[A-Za-z0-9.-]+$/);
  expect(statements.filter((statement) => statement.includes("undefined"))).toEqual([
    "undefined DESCRIBES gfx803-rocm-polaris",
  ]);
  expect(sbom.creationInfo.created).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
});
