import type { Variables } from "../catalog/fields.ts";
import type { Plan } from "./plan.ts";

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

function pairs(env: Variables): string {
  return Object.entries(env)
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
}
