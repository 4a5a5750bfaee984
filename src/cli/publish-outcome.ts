import type { GpuenvError } from "../base/errors.ts";
import { formatBytes } from "../base/wording.ts";
import type { Level } from "../catalog/fields.ts";
import type { Pushed } from "../publish/push-image.ts";
import type { Outcome } from "./command.ts";
import { table } from "./layout.ts";

export interface Published extends Pushed {
  profile: string;
  stack: string;
  id: string;
  evidence: Level[];
}

export interface Failed {
  profile: string;
  stack: string;
  error: GpuenvError;
}

export function publishOutcome(images: Published[], failures: Failed[]): Outcome {
  const rows = [
    ["card", "stack", "passed", "uploaded", "image"],
    ...images.map((image) => [
      image.profile,
      image.stack,
      image.evidence.join(", "),
      formatBytes(image.uploadedBytes),
      image.immutableReference,
    ]),
    ...failures.map(({ profile, stack }) => [profile, stack, "FAILED", "-", "not tagged"]),
  ];
  const untested = images.filter(({ evidence }) => !evidence.includes("hardware")).length;
  const paragraphs = [
    table(rows),
    ...failures.map(
      ({ profile, stack, error }) =>
        `${profile} ${stack}: ${error.message}${error.hint ? `\nhint:  ${error.hint}` : ""}`,
    ),
    ...(untested > 0
      ? [`${untested} of ${images.length} published images were not verified on hardware, as their reports say.`]
      : []),
  ];
  const failed = failures.map(({ error: { code, message, hint }, ...which }) => ({
    ...which,
    error: { code, message, hint },
  }));
  return {
    text: paragraphs.join("\n\n"),
    json: { ok: failed.length === 0, images, failures: failed },
    status: failed.length === 0 ? 0 : 1,
  };
}
