import * as z from "zod";
import { readDocument } from "../../base/read-document.ts";
import { formatVersion, profileName } from "../../catalog/fields.ts";
import { folderUrl } from "../../http/urls.ts";

const folder = z
  .string()
  .transform(folderUrl)
  .pipe(z.instanceof(URL, { error: "expected the http or https address of a folder" }));

const mirrorList = z.strictObject({
  version: formatVersion,
  suite: profileName.default("trixie"),
  security: folder,
  mirrors: z.array(z.strictObject({ url: folder, country: z.string().length(2).toUpperCase().optional() })).min(1),
});
export type MirrorList = z.infer<typeof mirrorList>;

export function readMirrorList(file: string): Promise<MirrorList> {
  return readDocument(file, {
    schema: mirrorList,
    errorCode: "invalid-mirror-list",
    maxBytes: 256 * 1024,
    hint: "mend the file, or unset GPUENV_MIRROR_LIST",
  });
}

/** The country in the user's locale. Many keep English messages, and set only the formats to their own country's. */
export function countryOf(env: NodeJS.ProcessEnv): string | undefined {
  const locales = [env.LC_ALL, env.LC_ADDRESS, env.LC_MONETARY, env.LC_TIME, env.LANG];
  const countries = locales.map((locale) => /^[a-z]{2,3}[_-]([a-z]{2})\b/i.exec(locale ?? "")?.[1]);
  return countries.find(Boolean)?.toUpperCase();
}
