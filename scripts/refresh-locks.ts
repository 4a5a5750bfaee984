// Resolves the locks in images/locks against today's indexes: npm run locks [-- STACK… --allow-expired-index]
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Context } from "../src/api/context.ts";
import { readSettings } from "../src/api/settings.ts";
import { findNamed } from "../src/base/known-name.ts";
import { loadCatalog } from "../src/catalog/load-catalog.ts";
import { debianClient } from "../src/cli/toolkit.ts";
import { describeChanges, versionChanges } from "../src/lock/lock-changes.ts";
import { formatLockFile } from "../src/lock/lock-file.ts";
import { resolveLock } from "../src/lock/locker.ts";
import { builtInIngredients, shippedLock, shippedLockPath } from "../src/lock/shipped-locks.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "allow-expired-index": { type: "boolean" } },
});
const catalog = await loadCatalog();
const resolving = {
  debian: debianClient(new Context(readSettings(process.env))),
  allowExpired: values["allow-expired-index"] ?? false,
};
const named = positionals.map((name) => findNamed("stack", name, catalog.stacks, (stack) => stack.name));

for (const ingredients of builtInIngredients(catalog)) {
  if (named.length > 0 && !named.includes(ingredients.stack)) continue;
  const before = await shippedLock(ingredients);
  const after = await resolveLock(ingredients, resolving);
  writeFileSync(shippedLockPath(ingredients), formatLockFile([after]));
  console.log(
    `${shippedLockPath(ingredients)}\n${before ? describeChanges(versionChanges([before], [after])) : "  new"}`,
  );
}
