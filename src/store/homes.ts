import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { keyOf } from "../base/digest.ts";
import { jsonOf } from "../base/json-of.ts";
import { unlessGone } from "./folder-contents.ts";
import type { Store } from "./store.ts";

// An entry holds the home itself, and beside it a record, which no command in the environment can reach.
const recordFile = "record.json";

const homeRecord = z.lazy(() =>
  z.object({
    version: z.literal(1),
    /** The project's folder. Missing for the home of work outside projects. */
    project: z.string().optional(),
    /** The earlier homes whose files it has been given. */
    inherited: z.array(z.string()),
  }),
);
export type HomeRecord = z.infer<typeof homeRecord>;

export function filesOfHome(entry: string): string {
  return join(entry, "home");
}

/** The entry of a project's home, or with no project the user's. `project` is a real path. */
export async function obtainHome(store: Store, project: string | undefined): Promise<string> {
  const entry = await store.obtain("homes", keyOf("home", project), {
    async make(draft) {
      mkdirSync(draft, { mode: 0o700 });
      writeHomeRecord(store, draft, { version: 1, project, inherited: [] });
    },
  });
  // Also where the user has removed it to start afresh.
  mkdirSync(filesOfHome(entry), { recursive: true, mode: 0o700 });
  return entry;
}

export function readHomeRecord(entry: string): HomeRecord | undefined {
  return homeRecord.safeParse(jsonOf(unlessGone(() => readFileSync(join(entry, recordFile), "utf8"), ""))).data;
}

export function writeHomeRecord(store: Store, entry: string, record: HomeRecord): void {
  const draft = store.scratchPath();
  writeFileSync(draft, JSON.stringify(record));
  renameSync(draft, join(entry, recordFile));
}
