import { resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Refusal } from "../base/errors.ts";
import { checkWritablePath, streamOf, writeOutputFile } from "../base/write-atomically.ts";
import { refuseClonedLink } from "../project/cloned-links.ts";
import { forgetPulled } from "../publish/pulled-images.ts";
import type { Context } from "./context.ts";
import { buildEnvironment, builtIn, planToRun } from "./environment.ts";
import { flagOf, isStandardOutput, type Options } from "./options.ts";
import type { BuildResult } from "./results.ts";
import { shipping } from "./shipping.ts";

export async function build(context: Context, options: Options<"build">): Promise<BuildResult> {
  if (isStandardOutput(options.output) && isStandardOutput(options.sbom))
    throw new Refusal("usage", "--output and --sbom cannot share standard output", { hint: "give one of them a file" });
  const [output, sbom] = (["output", "sbom"] as const).map((key) => writerFor(context, key, options));
  const ship = await shipping(
    context,
    [options.output, options.sbom].flatMap((path) => path ?? []),
  );
  const environment = await ship(await buildEnvironment(context, options, await planToRun(context, options)));
  const { plan, lock, image } = environment;
  await forgetPulled(context.store(), plan);

  if (output) await output((await import("../oci/archive.ts")).imageArchive(image, context.scope.signal));
  if (sbom) await sbom((await import("../publish/sbom.ts")).formatSbom(plan, lock, image, await context.catalog()));
  return builtIn(environment);
}

/** Made first, so that a path that cannot be written shows before the build. */
function writerFor(
  { settings, scope: { signal } }: Context,
  key: "output" | "sbom",
  options: Options<"build">,
): ((content: string | Readable) => Promise<void>) | undefined {
  const typed = options[key];
  if (typed === undefined) return undefined;
  if (isStandardOutput(typed)) {
    const stdout: Writable = options.stdout ?? process.stdout;
    return (content) => pipeline(streamOf(content), stdout, { signal, end: false });
  }
  const file = resolve(settings.cwd, typed);
  refuseClonedLink(flagOf(key), file);
  checkWritablePath(file);
  return (content) => writeOutputFile(file, content, signal);
}
