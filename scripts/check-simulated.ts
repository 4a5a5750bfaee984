// Shows that "simulated" in the support table is true, by running each stack on every generation that it is offered
// on and has a simulator for: npm run build && npx tsx scripts/check-simulated.ts [--need FEATURE] [STACK|TARGET…]
import { parseArgs } from "node:util";
import { execa } from "execa";
import { shippedPath } from "../src/base/installation.ts";
import { findNamed } from "../src/base/known-name.ts";
import { feature } from "../src/catalog/fields.ts";
import { loadCatalog } from "../src/catalog/load-catalog.ts";
import { simulatedEnv, supportOf } from "../src/catalog/support.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { need: { type: "string" } } });
const need = feature.optional().parse(values.need);
const catalog = await loadCatalog();

function chosen<T>(kind: string, all: T[], nameOf: (item: T) => string, names: string[]): T[] {
  return names.length > 0
    ? names.map(
        (name) =>
          findNamed(
            kind,
            name,
            all.map((item) => ({ name: nameOf(item), item })),
          ).item,
      )
    : all;
}
const targetNames = positionals.filter((name) => name.startsWith("gfx"));
const stackNames = positionals.filter((name) => !targetNames.includes(name));

let checked = 0;
let failed = 0;
for (const stack of chosen("stack", catalog.stacks, ({ name }) => name, stackNames)) {
  for (const gpu of chosen("target", catalog.gpus, ({ gfx }) => gfx, targetNames)) {
    const support = supportOf(stack, gpu);
    if (!support.offered || !simulatedEnv(catalog, stack, gpu) || (need && !support.features.includes(need))) continue;
    const environment = ["--gpu", gpu.gfx, "--stack", stack.name, ...(need ? ["--need", need] : [])];
    const { exitCode, all } = await execa(
      process.execPath,
      [shippedPath("dist/gpuenv.js"), "run", ...environment, "--", "gpuenv-smoke", "--on", "simulated"],
      { reject: false, all: true, stdin: "ignore" },
    );
    console.log(`${exitCode === 0 ? "pass" : "FAIL"}  ${stack.name} on ${gpu.gfx}`);
    checked++;
    if (exitCode !== 0) {
      console.log(all.replace(/^/gm, "      "));
      failed++;
    }
  }
}
console.log(`${checked - failed} of ${checked} passed`);
process.exitCode = checked > 0 && failed === 0 ? 0 : 1;
