import { resolve } from "node:path";
import { checkWritablePath, writeAtomically } from "../base/write-atomically.ts";
import { forgetPulled } from "../publish/pulled-images.ts";
import type { Context } from "./context.ts";
import { buildEnvironment, builtIn, planToRun } from "./environment.ts";
import type { Options } from "./options.ts";
import type { BuildResult } from "./results.ts";

export async function build(context: Context, options: Options<"build">): Promise<BuildResult> {
  const { signal } = context.scope;
  const [output, sbom] = [options.output, options.sbom].map((file) =>
    file === undefined ? file : resolve(context.settings.cwd, file),
  );
  for (const file of [output, sbom]) if (file) checkWritablePath(file);
  const environment = await buildEnvironment(context, options, await planToRun(context, options));
  const { plan, lock, image } = environment;
  await forgetPulled(context.store(), plan);

  if (output) {
    const { imageArchive } = await import("../oci/archive.ts");
    await writeAtomically(output, imageArchive(image, signal), signal);
  }
  if (sbom) {
    const { formatSbom } = await import("../publish/sbom.ts");
    await writeAtomically(sbom, formatSbom(plan, lock, image, await context.catalog()), signal);
  }
  return builtIn(environment);
}
