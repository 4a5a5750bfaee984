import { imageTag } from "../../plan/image-settings.ts";
import { deviceGroups, devicesOf } from "../container/container-facts.ts";
import { imageSource } from "../container/image-source.ts";
import type { Generated, KindInput } from "../kind.ts";
import { renderTemplate } from "../render-template.ts";

export async function generate(input: KindInput): Promise<Generated> {
  const plan = await input.plan();
  const { image, files } = await imageSource(plan, input);
  const view = { name: `gpuenv ${imageTag(plan)}`, image, devices: devicesOf(plan), groups: deviceGroups };
  const isFound = /(^|\/)\.devcontainer(\/[^/]+)?\/*$/.test(input.out);
  return {
    files: [
      { path: "devcontainer.json", bytes: await renderTemplate("devcontainer/devcontainer.json", view) },
      ...files,
    ],
    nextSteps: [
      ...(isFound ? [] : ["editors look for these files in the project's .devcontainer folder"]),
      "reopen the project in its dev container, and run gpuenv-smoke there",
    ],
  };
}
