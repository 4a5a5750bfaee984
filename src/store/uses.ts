import { readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { keyOf } from "../base/digest.ts";
import { systemCode } from "../base/errors.ts";
import { jsonOf } from "../base/json-of.ts";
import { ownKeys } from "./entries.ts";
import { unlessGone } from "./folder-contents.ts";
import type { Store } from "./store.ts";

// There is a record for each image and project. Its modification time is the last use.

const use = z.lazy(() =>
  z.object({
    version: z.literal(1),
    id: z.string(),
    project: z.string().optional(),
    name: z.string(),
    size: z.number(),
    /** What it is made of and from, as `section/key`. */
    entries: z.array(z.string()),
  }),
);
type Use = z.infer<typeof use>;

/** `describe` is called only the first time. */
export async function recordUse(
  store: Store,
  { id, project }: Pick<Use, "id" | "project">,
  describe: () => Pick<Use, "name" | "size" | "entries">,
): Promise<void> {
  const key = keyOf(id, project);
  try {
    utimesSync(await store.lease("uses", key), new Date(), new Date());
  } catch (error) {
    if (systemCode(error) !== "ENOENT") throw error;
    await store.writeRecord("uses", key, { version: 1, id, project, ...describe() } satisfies Use);
  }
}

export interface UsedEnvironment extends Pick<Use, "id" | "name" | "size" | "entries"> {
  lastUsed: Date;
  projects: string[];
}

/** The latest first. It writes nothing. */
export function usedEnvironments(root: string): UsedEnvironment[] {
  const records = ownKeys(root, "uses").flatMap((key) =>
    unlessGone(() => {
      const path = join(root, "uses", key);
      const found = use.safeParse(jsonOf(readFileSync(path, "utf8"))).data;
      return found ? [{ ...found, entries: [...found.entries, `uses/${key}`], lastUsed: statSync(path).mtime }] : [];
    }, []),
  );
  const byId = new Map<string, UsedEnvironment>();
  for (const { project, entries, ...rest } of records.sort((a, b) => Number(b.lastUsed) - Number(a.lastUsed))) {
    const environment = byId.get(rest.id) ?? { ...rest, entries: [], projects: [] };
    environment.entries.push(...entries);
    if (project !== undefined) environment.projects.push(project);
    byId.set(rest.id, environment);
  }
  return [...byId.values()];
}
