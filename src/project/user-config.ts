import { normalize } from "node:path";
import * as z from "zod";
import { type DocumentKind, readDocument } from "../base/read-document.ts";
import { listOf } from "../base/wording.ts";
import { formatVersion } from "../catalog/fields.ts";
import { runtimeChoices } from "../catalog/names.ts";
import { exampleMirror, folderUrl } from "../http/urls.ts";
import { variableMap } from "./command-keys.ts";

const listOrOne = (item: z.ZodType<string>): z.ZodType<string[]> =>
  z.preprocess((given) => (typeof given === "string" ? [given] : given), z.array(item, "expected a list"));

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
  /** As `--volume`, for every command. */
  volume: listOrOne(
    z.string().regex(/^(~(\/|:|$)|\/)/, "expected SOURCE[:TARGET][:ro], with a source that begins with / or ~/"),
  ).nullish(),
  env: variableMap,
  /** Files and folders of the user's home, which every environment's home shows read-only. */
  dotfiles: listOrOne(
    z
      .string()
      .transform((path) => normalize(path.replace(/^~\//, "")).replace(/(?<=.)\/$/, ""))
      .refine((path) => !/^(\/|~$|\.\.?(\/|$))/.test(path), "expected a path below your home, such as .gitconfig"),
  ).nullish(),
  /** Projects to use although another user owns them, as git's safe.directory. */
  safeFolders: z.array(z.string().regex(/^(\*$|\/)/, "expected an absolute path, /path/* or *")).nullish(),
});
export type UserConfig = z.infer<typeof userSettings>;

export const settingNames = userSettings.keyof().options;

export const userConfigKind: DocumentKind<UserConfig> = {
  schema: userSettings.extend({ version: formatVersion.optional() }),
  // So that `VERSION: 1.10` keeps its last digit.
  plainText: true,
  errorCode: "invalid-config",
  maxBytes: 64 * 1024,
  hint: `mend the file, or use gpuenv config set or unset; the keys are ${listOf(settingNames, "and")}`,
};

export function readUserConfig(file: string): Promise<UserConfig> {
  return readDocument(file, userConfigKind);
}
