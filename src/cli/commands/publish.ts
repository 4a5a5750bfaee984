import type { PublishResult } from "../../api/index.ts";
import { formatBytes } from "../../base/wording.ts";
import { levels } from "../../catalog/levels.ts";
import type { Command } from "../command.ts";
import { paragraphs, table } from "../layout.ts";

export const command: Command<"publish"> = {
  examples: [
    "gpuenv publish --gpu rx580 --to ghcr.io/owner/gpuenv",
    "gpuenv publish --to ghcr.io/owner/gpuenv    # the matrix in gpuenv.yaml",
    "gpuenv publish --all --stack rusticl --to localhost:5000/gpuenv",
  ],
  async execute(gpuenv, flags) {
    const json = await gpuenv.publish(flags);
    const { images, failures } = json;
    const untested = images.filter(({ evidence }) => !evidence.some((level) => levels[level].usesCard)).length;
    const text = paragraphs(
      table([
        ["card", "stack", "passed", "uploaded", "image"],
        ...images.map((image) => [image.profile, image.stack, ...outcomeOf(image)]),
        ...failures.map(({ profile, stack }) => [profile, stack, "FAILED", "-", "not tagged"]),
      ]),
      ...failures.map(
        ({ profile, stack, error: { message, hint } }) =>
          `${profile} ${stack}: ${message}${hint ? `\nhint:  ${hint}` : ""}`,
      ),
      untested > 0 &&
        `${untested} of ${images.length} published images were not verified on hardware, as their reports say.`,
    );
    return { json, text };
  },
};

function outcomeOf({ evidence, uploadedBytes, immutableReference }: PublishResult["images"][number]): string[] {
  return [evidence.join(", "), formatBytes(uploadedBytes), immutableReference];
}
