import type { Environment } from "../api/environment.ts";
import { formatBytes } from "../base/wording.ts";
import { summariseImage } from "../build/assemble-image.ts";

type Built = Pick<Environment, "plan" | "image">;

/** The JSON of `build`, which `up` and `verify` add to. */
export function imageJson({ plan, image }: Built): object {
  return { profile: plan.gpu.gfx, stack: plan.stack.name, image: summariseImage(image) };
}

export function imageLines({ plan, image }: Built): string {
  const { cardName, gpu, stack } = plan;
  return `${cardName} (${gpu.gfx}) on ${stack.name} (${stack.release})\nimage ${image.id}, ${formatBytes(summariseImage(image).size)}`;
}
