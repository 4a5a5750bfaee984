import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { repository, temporaryFolder } from "../support/gpuenv.ts";

const [, diagram] = /```layers\n(.*?)\n```/s.exec(readFileSync(join(repository, "docs/architecture.md"), "utf8"));
const layers = diagram.split("\n").map((line) => line.split(/ {3,}/)[0].split(/ +/));
const rank = (folder) => layers.findIndex((layer) => layer.includes(folder));

it("has the linter refuse just the imports that do not point down the architecture page's list", async () => {
  const folders = readdirSync(join(repository, "src"));
  expect(layers.flat().sort()).toEqual(folders.sort());

  const cwd = temporaryFolder();
  const { vcs: _, ...configuration } = JSON.parse(readFileSync(join(repository, "biome.json"), "utf8"));
  writeFileSync(join(cwd, "biome.json"), JSON.stringify(configuration));
  const forbidden = [];
  for (const from of folders) {
    mkdirSync(join(cwd, "src", from, "deep"), { recursive: true });
    for (const to of folders.filter((other) => other !== from)) {
      const files = {
        [`src/${from}/${to}.ts`]: `export const load = () => import("../${to}/a.ts");`,
        [`src/${from}/deep/${to}.ts`]: `import type { A } from "../../${to}/b/a.ts";\nexport type B = A;`,
      };
      for (const [path, text] of Object.entries(files)) writeFileSync(join(cwd, path), text);
      if (rank(to) <= rank(from)) forbidden.push(...Object.keys(files));
    }
  }
  const biome = join(repository, "node_modules/.bin/biome");
  const { stdout } = await execa(biome, ["lint", "--reporter=github", "--max-diagnostics=none"], {
    cwd,
    reject: false,
  });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=(?:[^,]*\/)?(src\/[^,]+)/g)].map(([, path]) => path);
  expect(refused.sort()).toEqual(forbidden.sort());
});
