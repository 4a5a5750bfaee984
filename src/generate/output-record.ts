import * as z from "zod";
import { jsonOf } from "../base/json-of.ts";

/** The file in the output folder that tells gpuenv's files from the user's. Not every file can hold a comment. */
export const recordName = ".gpuenv-generated.json";

export const outputPath = z
  .string()
  .refine(
    (path) => path !== recordName && !path.includes("\0") && path.split("/").every((part) => !/^\.{0,2}$/.test(part)),
    "expected a relative path that stays inside the folder",
  );

const recordedFile = z.object({
  path: outputPath,
  sha256: z.string(),
  kinds: z.array(z.string().regex(/^[a-z0-9-]+$/)),
});
export type RecordedFile = z.infer<typeof recordedFile>;

const record = z.object({ version: z.literal(1), files: z.array(recordedFile) });

/** `undefined` where the text is not a record that this gpuenv reads. */
export function parseRecord(text: string): RecordedFile[] | undefined {
  return record.safeParse(jsonOf(text)).data?.files;
}

export function formatRecord(files: RecordedFile[]): string {
  const sorted = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return `${JSON.stringify({ version: 1, files: sorted }, null, 2)}\n`;
}
