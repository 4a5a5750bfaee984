import * as z from "zod";
import { readDocument } from "../base/read-document.ts";
import { formatVersion } from "../catalog/fields.ts";
import { runtimeChoices } from "../catalog/names.ts";

// gpuenv reads every value as text, and a key with nothing after it as null. Editors take `gpu: 580` for a number.
const name = z.union([z.string().max(200), z.number()], "expected a name").nullish();
const names = z
  .union([z.array(z.string().max(200)).max(200), z.string().max(4000)], "expected a list of names")
  .nullish();

const choiceKeys = {
  gpu: name.describe("The card, such as rx580 or gfx803. Default: the host's card."),
  stack: name.describe("The driver stack. Default: the first that suits the card; gpuenv list shows them."),
  with: names.describe("Apps to install and verify, such as darktable."),
  need: names.describe("Features that the stack must offer, such as images or hip."),
  package: names.describe("More Debian packages."),
};

export const projectFile = z.strictObject({
  version: formatVersion.default(1).describe("The version of this file's format."),
  ...choiceKeys,
  runtime: z.enum(runtimeChoices).nullish().describe("What runs the image. Default: auto."),
  matrix: z
    .array(z.strictObject(choiceKeys))
    .max(100)
    .nullish()
    .describe("The environments that gpuenv publish pushes. Each takes the keys above as its defaults."),
});
export type ProjectFile = z.infer<typeof projectFile>;

/** The keys that choose an environment, as a file or the flags give them. */
export type ChoiceKeys = z.infer<z.ZodObject<typeof choiceKeys>>;

export function readProjectFile(file: string): Promise<ProjectFile> {
  return readDocument(file, {
    schema: projectFile,
    plainText: true,
    errorCode: "invalid-project",
    maxBytes: 64 * 1024,
    hint: `the keys are ${Object.keys(projectFile.shape).join(", ")}`,
  });
}
