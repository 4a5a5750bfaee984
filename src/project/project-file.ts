import * as z from "zod";
import { Refusal } from "../base/errors.ts";
import { type DocumentKind, readDocument } from "../base/read-document.ts";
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

const paths = z
  .union([z.array(z.string().max(1000)).max(200), z.string().max(1000)], "expected a list of paths")
  .nullish();

const imageKeys = z.strictObject({
  copy: paths.describe("Files, folders and patterns of the project, copied into the image's /app."),
  exclude: paths.describe("What is left out of those. A pattern with no slash holds at any depth."),
  command: z
    .union([z.string().max(16_000), z.array(z.string().max(4000)).min(1).max(200)], "expected text or a list of words")
    .nullish()
    .describe("What the image runs: a task's name, a shell command, or a program and its arguments as a list."),
  labels: z
    .record(z.string().min(1).max(200), z.union([z.string().max(4000), z.number(), z.boolean()], "expected text"))
    .nullish()
    .describe("The image's labels."),
});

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

const projectKind: DocumentKind<ProjectFile> = {
  schema: projectFile,
  plainText: true,
  errorCode: "invalid-project",
  maxBytes: 64 * 1024,
  hint: `the keys are ${Object.keys(projectFile.shape).join(", ")}`,
};

export function readProjectFile(file: string): Promise<ProjectFile> {
  return readDocument(file, projectKind);
}

/** For text that is about to become the file. */
export async function parseProjectFile(file: string, text: string): Promise<ProjectFile> {
  if (Buffer.byteLength(text) > projectKind.maxBytes)
    throw new Refusal(projectKind.errorCode, `${file} would pass its limit of 64 KiB`, { hint: "add fewer names" });
  return (await import("../base/parse-yaml.ts")).parseYaml(file, text, projectKind);
}
