import * as z from "zod";
import type { Catalog } from "../src/catalog/catalog.ts";
import { evidenceLabel, supportByCard } from "../src/plan/support-table.ts";
import { projectFile } from "../src/project/project-file.ts";
import { manualPage } from "./manual-page.ts";

/** The files in docs/ that follow from the profiles, the schemas and the options, by name. */
export async function generatedDocs(catalog: Catalog): Promise<Record<string, string>> {
  const schema = { title: "gpuenv.yaml", ...z.toJSONSchema(projectFile, { io: "input", target: "draft-7" }) };
  return {
    "support.md": supportPage(catalog),
    "gpuenv.schema.json": `${JSON.stringify(schema, null, 2)}\n`,
    "gpuenv.1": await manualPage(),
  };
}

function supportPage(catalog: Catalog): string {
  const stacks = catalog.stacks.filter(({ notBuilt }) => !notBuilt).map(({ name }) => name);
  const head = ["Target", "Generation", "For example", ...stacks.map((name) => `\`${name}\``)];
  const rows = supportByCard(catalog).map((card) => [
    card.gfx,
    card.title,
    card.example,
    ...stacks.map((name) =>
      name === card.defaultStack ? `**${evidenceLabel(card, name)}**` : evidenceLabel(card, name),
    ),
  ]);
  return `# Cards by stack

\`npm run docs\` writes this page from the profiles. \`gpuenv list --gpu NAME\` adds one card's features and reasons.

A cell gives the best [evidence level](concepts.md#evidence-levels) reached; \`hardware\` takes an owner's report, and
\`emulated\` a pass of every smoke check in \`npm run sweep\`. "offered" rests on the driver's source alone, and "no" is ruled out. Bold is the default stack.

${[head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}
`;
}
