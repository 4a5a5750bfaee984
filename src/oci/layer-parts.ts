import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { checked } from "../base/digest.ts";
import { Failure, systemCode } from "../base/errors.ts";
import { readChunks } from "../base/file-chunks.ts";
import { jsonOf } from "../base/json-of.ts";
import { removeTree } from "../store/remove-tree.ts";
import type { Layer } from "./image.ts";
import { memberKinds } from "./tar-members.ts";

// A stored layer is each file's content under its member's number, the list of members, and the frame: what is left of
// the tar without the contents. Together they give the tar back, byte for byte.

const storedMember = z.object({
  kind: z.enum(memberKinds),
  path: z.string(),
  mode: z.number(),
  size: z.number(),
  link: z.string().optional(),
  /** Where in the frame its content belongs. */
  offset: z.number(),
  /** Its key among the store's shared files. */
  shared: z.string().optional(),
});
export type StoredMember = z.infer<typeof storedMember>;
const storedMembers = z.array(storedMember);

export function contentOf({ folder }: Pick<Layer, "folder">, part: number | "frame" | "members"): string {
  return `${folder}/root/${part}`;
}

function findMembers(layer: Layer): StoredMember[] | undefined {
  try {
    return storedMembers.safeParse(jsonOf(readFileSync(contentOf(layer, "members"), "utf8"))).data;
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

export function readMembers(layer: Layer): StoredMember[] {
  const members = findMembers(layer);
  if (!members) throw dropDamaged(layer);
  return members;
}

/** A layer's bytes. If they turn out not to match its digest, it is dropped, so that it is made again. */
export async function* readLayer(layer: Layer, signal?: AbortSignal): AsyncGenerator<Buffer> {
  try {
    yield* checked(joinParts(layer, signal), layer, () => dropDamaged(layer));
  } catch (error) {
    throw systemCode(error) === "ENOENT" ? dropDamaged(layer) : error;
  }
}

/** Small parts are gathered, since each chunk costs its reader a system call. */
async function* joinParts(layer: Layer, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const chunkSize = 1 << 20;
  const frame = readFileSync(contentOf(layer, "frame"));
  const gathered: Buffer[] = [];
  let [position, gatheredSize] = [0, 0];
  for (const [index, { kind, size, offset }] of readMembers(layer).entries()) {
    if (kind !== "file") continue;
    gathered.push(frame.subarray(position, offset));
    if (size < chunkSize) gathered.push(readFileSync(contentOf(layer, index)));
    gatheredSize += offset - position + size;
    position = offset;
    if (gatheredSize < chunkSize) continue;
    signal?.throwIfAborted();
    yield Buffer.concat(gathered.splice(0));
    gatheredSize = 0;
    if (size >= chunkSize) yield* readChunks(contentOf(layer, index), { signal });
  }
  yield Buffer.concat([...gathered, frame.subarray(position)]);
}

/** Its shared files are forgotten too, or the next build would take the damaged one again. */
export function dropDamaged(layer: Layer): Failure {
  for (const { shared } of findMembers(layer) ?? [])
    if (shared) rmSync(join(layer.folder, "../../files", shared), { force: true });
  removeTree(layer.folder);
  const hint = "run the command again, which makes it anew";
  return new Failure("damaged-store", `${layer.folder} was damaged and has been removed`, { hint });
}
