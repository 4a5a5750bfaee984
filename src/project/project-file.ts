import * as z from "zod";
import { readDocument } from "../base/read-document.ts";
import { formatVersion } from "../catalog/fields.ts";
import { runtimeChoices } from "../catalog/names.ts";
import { commandKeys } from "./command-keys.ts";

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
  pip: z
    .union([z.array(z.string().max(500)).max(1000), z.string().max(500)], "expected a list of requirements")
    .nullish()
    .describe("Python packages, as pip takes them: numpy, tinygrad>=0.11."),
};

const imageKeys = z.strictObject({
  copy: z
    .union([z.array(z.string().max(1000)).max(200), z.string().max(1000)], "expected a list of paths")
    .nullish()
    .describe("Files and folders of the project, copied into the image's /app."),
  command: z
    .union([z.string().max(16_000), z.array(z.string().max(4000)).min(1).max(200)], "expected text or a list of words")
    .nullish()
    .describe("What the image runs: a shell command, or a program and its arguments as a list."),
  labels: z
    .record(z.string().min(1).max(200), z.union([z.string().max(4000), z.number(), z.boolean()], "expected text"))
    .nullish()
    .describe("The image's labels."),
});
export type ImageKeys = z.infer<typeof imageKeys>;

export const projectFile = z.strictObject({
  version: formatVersion.default(1).describe("The version of this file's format."),
  ...choiceKeys,
  runtime: z.enum(runtimeChoices).nullish().describe("What runs the image. Default: auto."),
  ...commandKeys,
  image: imageKeys.nullish().describe("Makes gpuenv build and publish give an image that runs the project by itself."),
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
