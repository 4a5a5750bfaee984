// Builds each stack from its lock in images/locks, and runs its checks for one card: tsx scripts/verify-locks.ts [STACK…]
import { GpuenvError, open } from "../src/api/index.ts";
import { findNamed } from "../src/base/known-name.ts";
import { loadCatalog } from "../src/catalog/load-catalog.ts";
import { simulatedEnv, supportOf } from "../src/catalog/support.ts";
import { builtInIngredients } from "../src/lock/shipped-locks.ts";
import { firstProblem } from "../src/verify/grade.ts";

const catalog = await loadCatalog();
const named = process.argv.slice(2).map((name) => findNamed("stack", name, catalog.stacks).name);
const gpuenv = await open();

for (const { stack: locked, addOns } of builtInIngredients(catalog)) {
  if (named.length > 0 && !named.includes(locked.name)) continue;
  const stack = findNamed("stack", locked.name, catalog.stacks);
  const need = addOns.map(({ feature }) => feature);
  const gpu = catalog.gpus.find((one) => {
    const support = supportOf(stack, one);
    return (
      support.offered && need.every((name) => support.features.includes(name)) && simulatedEnv(catalog, stack, one)
    );
  });
  const problem = gpu ? await problemOn(gpu.gfx, stack.name, need) : "no simulated card can check it";
  console.log(`${problem ? "FAIL" : "pass"}  ${[stack.name, ...need].join("+")}${problem ? `: ${problem}` : ""}`);
  if (problem) process.exitCode = 1;
}
await gpuenv.close();

async function problemOn(gpu: string, stack: string, need: string[]): Promise<string | undefined> {
  try {
    const report = await gpuenv.verify({ gpu, stack, need, frozen: true });
    return report.ok ? undefined : `on ${gpu}, ${firstProblem(report)}`;
  } catch (error) {
    if (error instanceof GpuenvError) return error.message;
    throw error;
  }
}
