import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { buildEnvironment, planToRun } from "../../api/environment.ts";
import { checkWritablePath, writeAtomically } from "../../base/write-atomically.ts";
import { forgetPulled } from "../../publish/pulled-images.ts";
import type { Outcome } from "../command.ts";
import { addEnvironmentFlags } from "../flags.ts";
import { imageJson, imageLines } from "../image-output.ts";

const ownFlags = z.object({ output: z.string().optional(), sbom: z.string().optional() });

export const examples = [
  "gpuenv build --gpu rx580",
  "gpuenv build --gpu vega56 --output vega.tar && docker load --input vega.tar",
];

export function declare(command: Command): void {
  addEnvironmentFlags(command);
  command
    .option("--output <file>", "also write an archive for docker load or podman load")
    .option("--sbom <file>", "also write the image's SPDX software bill of materials");
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const { output, sbom } = ownFlags.parse(flags);
  for (const file of [output, sbom]) if (file !== undefined) checkWritablePath(file);
  const plan = await planToRun(context, flags);
  const environment = await buildEnvironment(context, flags, plan);
  await forgetPulled(context.store(), plan);

  const lines = [imageLines(environment)];
  if (output !== undefined) {
    const { imageArchive, imageName } = await import("../../oci/archive.ts");
    await writeAtomically(output, imageArchive(environment.image));
    lines.push(`wrote ${output}, which loads as ${imageName(environment.image)}`);
  }
  if (sbom !== undefined) {
    const { formatSbom } = await import("../../publish/sbom.ts");
    await writeAtomically(sbom, formatSbom(plan, environment.lock, environment.image, await context.catalog()));
    lines.push(`wrote ${sbom}`);
  }
  return { text: lines.join("\n"), json: imageJson(environment) };
}
