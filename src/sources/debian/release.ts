import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Key } from "openpgp";
import * as z from "zod";
import { Failure, messageOf } from "../../base/errors.ts";
import { type Checksum, parseChecksums, parseFields } from "./stanzas.ts";

/** What a suite's signed InRelease file says. */
export interface Release {
  date: Date;
  validUntil: Date | undefined;
  byHash: boolean;
  files: Checksum[];
}

const releaseFields = z.object({
  origin: z.literal("Debian"),
  codename: z.string(),
  suite: z.string().optional(),
  date: z.coerce.date(),
  "valid-until": z.coerce.date().optional(),
  "acquire-by-hash": z.string().optional(),
  sha256: z.string(),
});

export async function readKeys(folder: string): Promise<Key[]> {
  const { readKey } = await import("openpgp");
  const files = readdirSync(folder).filter((name) => name.endsWith(".asc"));
  return Promise.all(files.map((name) => readKey({ armoredKey: readFileSync(join(folder, name), "utf8") })));
}

/** Checks the signatures, and reads only the text that they cover. `where` names the file in errors. */
export async function readRelease(inRelease: string, suite: string, keys: Key[], where: string): Promise<Release> {
  const text = await signedText(inRelease, keys).catch((cause: unknown) => {
    const message = `refusing ${where}: it has no good signature of Debian's (${messageOf(cause)})`;
    throw new Failure("bad-signature", message, {
      hint: "set GPUENV_MIRROR to another Debian mirror; if Debian has changed its keys, update gpuenv",
      cause,
    });
  });
  const { data, error } = releaseFields.safeParse(parseFields(text));
  if (error || (data.codename !== suite && data.suite !== suite)) {
    const seen = error ? `its ${error.issues[0]?.path.join(".")} field is wrong` : `it is for ${data.codename}`;
    throw new Failure("wrong-release", `refusing ${where}: it is not the index of Debian ${suite}; ${seen}`, {
      hint: "set GPUENV_MIRROR to another Debian mirror",
    });
  }
  return {
    date: data.date,
    validUntil: data["valid-until"],
    byHash: data["acquire-by-hash"] === "yes",
    files: parseChecksums(data.sha256),
  };
}

/** Debian signs with several keys at once. As for apt, unknown ones are passed over, and no known one may be bad. */
async function signedText(cleartextMessage: string, verificationKeys: Key[]): Promise<string> {
  const { readCleartextMessage, verify } = await import("openpgp");
  const message = await readCleartextMessage({ cleartextMessage });
  // With no date, a slow clock cannot make a new signature look bad.
  const { data, signatures } = await verify({ message, verificationKeys, date: null });
  const known = signatures.filter(({ keyID }) => verificationKeys.some((key) => key.getKeys(keyID).length > 0));
  if (known.length === 0) throw new Error("none is from a key that gpuenv ships");
  await Promise.all(known.map(({ verified }) => verified));
  return data;
}
