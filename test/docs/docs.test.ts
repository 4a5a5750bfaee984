import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { generatedDocs } from "../../scripts/generated-docs.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { gpuenvJson, repository } from "../support/gpuenv.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";

const read = (path) => readFileSync(join(repository, path), "utf8");
const pages = readdirSync(join(repository, "docs"))
  .map((name) => `docs/${name}`)
  .filter((path) => path.endsWith(".md"));

it.each(Object.entries(await generatedDocs(await loadCatalog())))(
  "has a current %s (npm run docs writes it)",
  (name, text) => {
    expect(read(`docs/${name}`)).toBe(text);
  },
);

it("lists every page in the README, and links to no missing file", () => {
  for (const page of pages) expect(read("README.md")).toContain(`(${page})`);
  for (const page of ["README.md", ...pages]) {
    const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
      join(dirname(page), target),
    );
    expect(
      targets.filter((target) => !existsSync(join(repository, target))),
      page,
    ).toEqual([]);
  }
});

it("has examples of profiles that load and plan", async () => {
  const examples = [...read("docs/profiles.md").matchAll(/```yaml\n# (\S+\.yaml)\n(.*?)```/gs)].map(
    ([, path, text]) => [path, text],
  );
  const env = { GPUENV_PROFILES: userProfiles(Object.fromEntries(examples)) };
  const { json, stderr } = await gpuenvJson(
    ["plan", "--gpu", "my card", "--stack", "rusticl-fp64", "--with", "clpeak"],
    { env },
  );
  expect(json, stderr).toMatchObject({ stack: "rusticl-fp64", apps: ["clpeak"] });
});
