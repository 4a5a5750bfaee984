import { Refusal } from "../../base/errors.ts";
import { imageTag } from "../../plan/image-settings.ts";
import type { Plan } from "../../plan/plan.ts";
import type { KindFlags } from "../kind.ts";

// Unlike publish, an engine also takes a name with no registry.
const referencePattern =
  /^(?:[A-Za-z0-9][A-Za-z0-9.-]*(?::\d+)?\/)?[a-z0-9]+(?:(?:[./]|__?|-+)[a-z0-9]+)*((?::\w[\w.-]{0,127})?(?:@sha256:[0-9a-f]{64})?)$/;

/** The image that `--image` names for this plan, if the flag was given. */
export function givenImage({ image }: KindFlags, plan: Plan): string | undefined {
  if (image === undefined) return undefined;
  const match = referencePattern.exec(image);
  if (match) return match[1] ? image : `${image}:${imageTag(plan)}`;
  throw new Refusal("bad-image", "--image is not the name of an image", {
    hint: "write it in lower case with no scheme or password, such as ghcr.io/owner/gpuenv or ghcr.io/owner/gpuenv:gfx803-rusticl",
  });
}
