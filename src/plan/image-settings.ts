import { keyOf } from "../base/digest.ts";
import type { Variables } from "../catalog/fields.ts";
import type { Plan } from "./plan.ts";
import { hasPython, normalRequirements, venvPath } from "./python.ts";

/** What differs between cards on one stack is all here, in the configuration. */
export function imageEnv(plan: Plan): Record<string, string> {
  return {
    PATH: `${hasPython(plan) ? `${venvPath}/bin:` : ""}/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin`,
    LANG: "C.UTF-8",
    ...plan.env,
    GPUENV_STACK: plan.stack.name,
    ...smokeEnv(plan),
  };
}

/** Such as `gfx803-rusticl` or `gfx900-rocm-hip-darktable`. Extra packages show as a short hash. */
export function imageTag({ gpu, stack, addOns, apps, packages, pip }: Plan): string {
  const own = [...packages, ...normalRequirements(pip).map((requirement) => `pip:${requirement}`)];
  const extras = [...addOns.map(({ feature }) => feature), ...apps.map(({ name }) => name)];
  return [gpu.gfx, stack.name, ...extras, ...(own.length > 0 ? [keyOf(own).slice(0, 8)] : [])].join("-");
}

/** Sets `gpuenv-smoke` up for the plan's generation. docs/smoke.md describes the variables. */
export function smokeEnv({ gpu, target, features, levelEnv }: Plan): Variables {
  return {
    GPUENV_GFX: gpu.gfx,
    GPUENV_TARGET: target,
    GPUENV_PCI_IDS: gpu.chips.flatMap(({ pciIds, sharedPciIds }) => [...pciIds, ...sharedPciIds]).join(","),
    GPUENV_CHIPS: gpu.chips.flatMap(({ name, mesaNames }) => [name, ...mesaNames]).join(","),
    GPUENV_FEATURES: features.join(","),
    ...(levelEnv.simulated && { GPUENV_SIMULATED_ENV: pairs(levelEnv.simulated) }),
    ...(levelEnv.cpu && { GPUENV_CPU_ENV: pairs(levelEnv.cpu) }),
  };
}

/** The emulator is in no image, so a run tells `gpuenv-smoke` of it. */
export function emulatedEnv(env: Variables): Variables {
  return { ...env, GPUENV_EMULATED_ENV: pairs(env) };
}

function pairs(env: Variables): string {
  return Object.entries(env)
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
}
