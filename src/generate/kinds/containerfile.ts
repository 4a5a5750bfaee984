import { devicesOf, localImage, stepsToEnter } from "../container/container-facts.ts";
import { containerfileFiles } from "../container/containerfile-files.ts";
import type { Generated, KindInput } from "../kind.ts";

export async function generate(input: KindInput): Promise<Generated> {
  const plan = await input.plan();
  const devices = devicesOf(plan).map((path) => `--device ${path}`);
  return {
    files: await containerfileFiles(plan, await input.lock(plan), input.catalog),
    nextSteps: [
      ...stepsToEnter(input.out),
      `docker build --file Containerfile --tag ${localImage(plan)} .`,
      `docker run --rm ${devices.join(" ")} ${localImage(plan)} gpuenv-smoke`,
    ],
  };
}
