import * as z from "zod";
import { type DocumentKind, readDocument } from "../base/read-document.ts";
import { listOf } from "../base/wording.ts";
import { formatVersion } from "../catalog/fields.ts";
import { runtimeChoices } from "../catalog/names.ts";
import { exampleMirror, folderUrl } from "../http/urls.ts";

export const userSettings = z.strictObject({
  mirror: z
    .string()
    .trim()
    .refine(folderUrl, `expected the http or https address of a folder, such as ${exampleMirror}`)
    .nullish(),
  runtime: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(runtimeChoices, `expected ${listOf(runtimeChoices, "or")}`))
    .nullish(),
  /** Projects to use although another user owns them, as git's safe.directory. */
  safeFolders: z.array(z.string().regex(/^(\*$|\/)/, "expected an absolute path, /path/* or *")).nullish(),
});
export type UserConfig = z.infer<typeof userSettings>;

export const settingNames = userSettings.keyof().options;

export const userConfigKind: DocumentKind<UserConfig> = {
  schema: userSettings.extend({ version: formatVersion.optional() }),
  errorCode: "invalid-config",
  maxBytes: 64 * 1024,
  hint: `mend the file, or use gpuenv config set or unset; the keys are ${listOf(settingNames, "and")}`,
};

export function readUserConfig(file: string): Promise<UserConfig> {
  return readDocument(file, userConfigKind);
}
