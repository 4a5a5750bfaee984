import { digestOf } from "../base/digest.ts";
import { sourceDateEpoch } from "../oci/file-time.ts";
import type { Image, Layer } from "../oci/image.ts";
import { imageEnv, imageTag } from "../plan/image-settings.ts";
import type { Plan } from "../plan/plan.ts";

/** The keys of an image's configuration that say how it starts, besides its variables. */
export interface Start {
  Cmd?: string[];
  WorkingDir?: string;
  Labels: Record<string, string>;
}

export function assembleImage(plan: Plan, layers: Layer[], start?: Start): Image {
  const env = imageEnv(plan);
  const own = { "gpuenv.profile": plan.gpu.gfx, "gpuenv.stack": plan.stack.name };
  const configuration = configurationOf(layers, env, { ...start, Labels: { ...start?.Labels, ...own } });
  return { id: digestOf(configuration), configuration, layers, env, tag: imageTag(plan) };
}

export function configurationOf(layers: Layer[], env: Image["env"], { Cmd = ["/bin/bash"], ...rest }: Start): string {
  const created = new Date(sourceDateEpoch * 1000).toISOString().replace(".000", "");
  return JSON.stringify({
    created,
    architecture: "amd64",
    os: "linux",
    config: { Env: Object.entries(env).map(([name, value]) => `${name}=${value}`), Cmd, ...rest },
    rootfs: { type: "layers", diff_ids: layers.map(({ digest }) => digest) },
    history: layers.map(() => ({ created, created_by: "gpuenv" })),
  });
}
