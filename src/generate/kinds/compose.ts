import { describePlan, deviceGroups, devicesOf, stepsToEnter } from "../container/container-facts.ts";
import { imageSource } from "../container/image-source.ts";
import type { Generated, KindInput } from "../kind.ts";
import { renderTemplate } from "../render-template.ts";

export async function generate(input: KindInput): Promise<Generated> {
  const plan = await input.plan();
  const { image, files } = await imageSource(plan, input);
  const view = { summary: `${describePlan(plan)}.`, image, devices: devicesOf(plan), groups: deviceGroups };
  return {
    files: [{ path: "compose.yaml", bytes: await renderTemplate("compose/compose.yaml", view) }, ...files],
    nextSteps: [
      ...stepsToEnter(input.out),
      "docker compose run --rm gpuenv checks the card, and docker compose run --rm gpuenv bash opens a shell",
    ],
  };
}
