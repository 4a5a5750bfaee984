import * as z from "zod";
import { shippedPath } from "../../base/installation.ts";
import { readDocument } from "../../base/read-document.ts";
import { formatVersion, prose } from "../../catalog/fields.ts";

const pattern = z.string().transform((source) => new RegExp(source));

const wheelKnowledge = z.strictObject({
  version: formatVersion,
  drivers: z.array(z.strictObject({ what: prose, files: pattern })),
  cuda: z.strictObject({ libraries: pattern, builds: pattern, advice: z.record(z.string(), prose) }),
  wellKnown: z.array(z.string()),
  otherNames: z.record(z.string(), z.string()),
});
export type WheelKnowledge = z.infer<typeof wheelKnowledge>;

export function readWheelKnowledge(): Promise<WheelKnowledge> {
  return readDocument(shippedPath("profiles/python/wheels.yaml"), {
    schema: wheelKnowledge,
    errorCode: "invalid-profile",
    maxBytes: 64 * 1024,
    hint: "install gpuenv again",
  });
}
