import { digestOf } from "../base/digest.ts";
import { gpuenvVersion } from "../base/installation.ts";
import { sourceDateEpoch } from "../oci/file-time.ts";
import type { Image, Layer } from "../oci/image.ts";
import { imageEnv, imageTag } from "../plan/image-settings.ts";
import type { Plan } from "../plan/plan.ts";

export function assembleImage(plan: Plan, layers: Layer[]): Image {
  const env = imageEnv(plan);
  const created = new Date(sourceDateEpoch * 1000).toISOString().replace(".000", "");
  const configuration = JSON.stringify({
    created,
    architecture: "amd64",
    os: "linux",
    config: {
      Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
      Cmd: ["/bin/bash"],
      Labels: { "gpuenv.version": gpuenvVersion, "gpuenv.profile": plan.gpu.gfx, "gpuenv.stack": plan.stack.name },
    },
    rootfs: { type: "layers", diff_ids: layers.map(({ digest }) => digest) },
    history: layers.map(() => ({ created, created_by: "gpuenv" })),
  });
  return { id: digestOf(configuration), configuration, layers, env, tag: imageTag(plan) };
}
