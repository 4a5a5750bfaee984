// Checks each stack on every generation that it has a simulated card for, at the simulated and emulated levels:
//   npm run sweep -- [--write] [--need FEATURE] [STACK|TARGET…]
// It fails where the support table claims more than it sees. --write records what passed, for `npm run docs`.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parseDocument } from "yaml";
import { open } from "../src/api/index.ts";
import { shippedPath } from "../src/base/installation.ts";
import { findNamed } from "../src/base/known-name.ts";
import { loadCatalog } from "../src/catalog/load-catalog.ts";
import { featureNames } from "../src/catalog/names.ts";
import { emulationOf, simulatedEnv, supportOf } from "../src/catalog/support.ts";
import { firstProblem } from "../src/verify/grade.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: "boolean" }, need: { type: "string" } },
});
const need = values.need === undefined ? [] : [findNamed("feature", values.need, featureNames)];
const catalog = await loadCatalog();
const names = [...catalog.stacks.map(({ name }) => name), ...catalog.gpus.map(({ gfx }) => gfx)];
const named = positionals.map((name) => findNamed("stack or target", name, names));
const chosen = <T>(all: T[], nameOf: (item: T) => string): T[] =>
  all.some((item) => named.includes(nameOf(item))) ? all.filter((item) => named.includes(nameOf(item))) : all;

const gpuenv = await open();
const tally = { passed: 0, failed: 0 };
for (const stack of chosen(catalog.stacks, ({ name }) => name)) {
  for (const gpu of chosen(catalog.gpus, ({ gfx }) => gfx)) {
    const support = supportOf(stack, gpu);
    if (!support.offered || !simulatedEnv(catalog, stack, gpu)) continue;
    if (!need.every((feature) => support.features.includes(feature))) continue;
    const { emulator } = emulationOf(catalog, stack, gpu);
    const environment = { gpu: gpu.gfx, stack: stack.name, need };
    for (const on of emulator ? (["simulated", "emulated"] as const) : (["simulated"] as const)) {
      const report = await gpuenv.verify({ ...environment, on });
      const isClaimed = on === "simulated" || emulator?.passed[stack.name]?.includes(gpu.gfx);
      if (on === "emulated" && emulator && values.write) record(emulator.name, stack.name, gpu.gfx, report.ok);
      const status = report.ok ? "pass" : isClaimed ? "FAIL" : "not yet";
      console.log(`${status}  ${stack.name} on ${gpu.gfx}, ${on}${report.ok ? "" : `: ${firstProblem(report)}`}`);
      if (report.ok || isClaimed) tally[report.ok ? "passed" : "failed"]++;
    }
  }
}
await gpuenv.close();
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.passed > 0 && tally.failed === 0 ? 0 : 1;

function record(name: string, stack: string, target: string, hasPassed: boolean): void {
  const passed = catalog.emulators.find((emulator) => emulator.name === name)?.passed ?? {};
  const belongs = (gfx: string): boolean => (gfx === target ? hasPassed : (passed[stack]?.includes(gfx) ?? false));
  passed[stack] = catalog.gpus.map(({ gfx }) => gfx).filter(belongs);
  const file = shippedPath("profiles/emulators", `${name}.yaml`);
  const document = parseDocument(readFileSync(file, "utf8"));
  const lists = Object.entries(passed).map(([key, targets]) => [key, document.createNode(targets, { flow: true })]);
  document.set("passed", document.createNode(Object.fromEntries(lists)));
  writeFileSync(file, document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}
