// Resolves images/locks and images/host-tools.lock against today's indexes, and maps their packages:
// npm run locks [-- STACK… --allow-expired-index]
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Context } from "../src/api/context.ts";
import { reporterFor } from "../src/api/progress.ts";
import { resolvingWith } from "../src/api/services.ts";
import { readSettings } from "../src/api/settings.ts";
import { findNamed } from "../src/base/known-name.ts";
import { Scope } from "../src/base/scope.ts";
import { loadCatalog } from "../src/catalog/load-catalog.ts";
import { describeChanges, versionChanges } from "../src/lock/lock-changes.ts";
import { formatLockFile } from "../src/lock/lock-file.ts";
import { resolveLock } from "../src/lock/locker.ts";
import { shippedIngredients, shippedLock, shippedLockPath } from "../src/lock/shipped-locks.ts";
import { mapPackages } from "./map-packages.ts";
import { refreshHostTools } from "./refresh-host-tools.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "allow-expired-index": { type: "boolean" } },
});
const catalog = await loadCatalog();
const scope = new Scope();
const reporter = reporterFor(
  ({ type, message }) => ["advance", "end"].includes(type) || console.error(message),
  scope.signal,
);
const context = new Context(readSettings(process.env, process.cwd()), scope, reporter);
const resolving = resolvingWith(context, { allowExpiredIndex: values["allow-expired-index"] });
const named = positionals.map((name) => findNamed("stack", name, [...catalog.stacks, ...catalog.emulators]).name);

for (const ingredients of shippedIngredients(catalog)) {
  if (named.length > 0 && !named.includes(ingredients.stack.name)) continue;
  const before = await shippedLock(ingredients);
  const after = await resolveLock(ingredients, resolving);
  writeFileSync(shippedLockPath(ingredients), formatLockFile([after]));
  console.log(
    `${shippedLockPath(ingredients)}\n${before ? describeChanges(versionChanges([before], [after])) : "  new"}`,
  );
}
await refreshHostTools({ ...resolving, catalog, reporter, store: context.store() });
await mapPackages(catalog, resolving.debian);
await scope.close();
