import { detectedJson } from "../host/detected-gpu.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { DetectResult } from "./results.ts";

export async function detect(context: Context, options: Options<"detect">): Promise<DetectResult> {
  if ((options.from ?? options.input) !== undefined) {
    const [{ pastedText }, { gpusInText }] = [await import("./paste.ts"), await import("../host/gpus-in-text.ts")];
    return { gpus: gpusInText(await pastedText(context, options), await context.catalog()).map(detectedJson) };
  }
  const { gpus, otherGpus = [] } = await context.host();
  return {
    gpus: gpus.map((card) => ({
      ...detectedJson({ ...card, reportedTarget: card.kfdTarget }),
      driver: card.driver ?? null,
      renderNode: card.renderNode?.path ?? null,
      accessible: card.renderNode?.accessible,
      inKfd: card.inKfd,
    })),
    otherGpus: otherGpus.map(({ name, slot }) => ({ name, slot })),
  };
}
