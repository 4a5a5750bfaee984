import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { PassThrough } from "node:stream";
import { shippedPath } from "../base/installation.ts";
import { startDownloads } from "../build/downloads.ts";
import { buildResolverImage } from "../build/resolver-image.ts";
import { readAssets } from "../catalog/assets.ts";
import type { Ingredients } from "../plan/recipe.ts";
import { logLimit, TextTail } from "../runtime/text-tail.ts";
import type { DebianPart, LockedPackage } from "../sources/debian/locked-packages.ts";
import type { Resolver } from "../sources/pypi/resolve-wheels.ts";
import type { Services } from "./services.ts";

const inputsPath = "/mnt";

/** Starts the locked pip on the locked Python. `debs` are the image's packages that may hold Python's. */
export async function startResolver(
  ingredients: Ingredients,
  debian: DebianPart,
  debs: LockedPackage[],
  services: Services,
): Promise<Resolver> {
  const { store, runtime } = services;
  const inputs = store.scratchFolder();
  const image = await buildResolverImage(ingredients, debian, services);
  for (const { path, content } of readAssets({ assetFolders: [shippedPath("images")] }, ["python"]))
    writeFileSync(join(inputs, basename(path)), content);
  mkdirSync(join(inputs, "debs"));
  const downloads = startDownloads(debs, debian.date, services);
  await downloads.done;
  for (const deb of debs) linkSync(await downloads.pathOf(deb), join(inputs, "debs", `${deb.name}.deb`));

  const [input, output, log] = [new PassThrough(), new PassThrough(), new TextTail(logLimit)];
  const request = {
    image,
    command: ["python3", "-B", `${inputsPath}/resolve.py`, `${inputsPath}/debs`],
    env: {},
    devices: [],
    mounts: [{ source: inputs, target: inputsPath, readOnly: true }],
    network: false,
  };
  const { ended, kill } = await runtime.start(request, { stdin: input, stdout: output, stderr: log });
  const logged = ended.finally(() => output.end()).then(() => log.text());
  store.scope.track(logged);
  return { input, output, ended: logged, kill };
}
