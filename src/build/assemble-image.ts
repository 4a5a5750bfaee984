import { digestOf, keyOf } from "../base/digest.ts";
import { gpuenvVersion } from "../base/installation.ts";
import { sourceDateEpoch } from "../oci/file-time.ts";
import type { Image, Layer } from "../oci/image.ts";
import { smokeEnv } from "../plan/image-settings.ts";
import type { Plan } from "../plan/plan.ts";

/** What differs between cards on one stack is all here, in the configuration. */
export function imageEnv(plan: Plan): Record<string, string> {
  return {
    PATH: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    LANG: "C.UTF-8",
    ...plan.env,
    GPUENV_STACK: plan.stack.name,
    ...smokeEnv(plan),
  };
}

/** Such as `gfx803-rusticl` or `gfx900-rocm-hip-darktable`. Extra packages show as a short hash. */
export function imageTag({ gpu, stack, addOns, apps, packages }: Plan): string {
  const extras = [...addOns.map(({ feature }) => feature), ...apps.map(({ name }) => name)];
  return [gpu.gfx, stack.name, ...extras, ...(packages.length > 0 ? [keyOf(packages).slice(0, 8)] : [])].join("-");
}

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

/** The `image` of the commands' JSON. */
export function summariseImage({ id, layers }: Image): { id: string; size: number; layers: string[] } {
  return { id, size: layers.reduce((sum, { size }) => sum + size, 0), layers: layers.map(({ digest }) => digest) };
}
