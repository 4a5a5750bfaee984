import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { execa } from "execa";
import * as z from "zod";
import { jsonOf } from "../../base/json-of.ts";
import { ownerTag } from "../../base/process-owner.ts";
import { imageArchive } from "../../oci/archive.ts";
import { type Image, imageName } from "../../oci/image.ts";
import { toolCommand } from "../host-tools.ts";
import type { RuntimeServices } from "../runtime.ts";
import { type Engine, engineRefused, engineTitles, httpStatus } from "./engine.ts";
import { dial } from "./engine-calls.ts";
import { ownerLabel } from "./leftovers.ts";

/** The engine's ID for the image, which is loaded only if the engine lacks it. */
export async function ensureLoaded(
  engine: Engine,
  image: Image,
  { store, reporter }: RuntimeServices,
): Promise<string> {
  const { signal } = store.scope;
  const load = async (): Promise<string> => {
    const task = reporter.start(`loading ${imageName(image)} into ${engineTitles[engine.name]}`);
    try {
      await checkEvents(engine, await engine.client.loadImage(imageArchive(image, signal), { abortSignal: signal }));
    } finally {
      task.end();
    }
    const id = await findImage(engine, image);
    if (!id) throw engineRefused(engine.name, `it does not have ${image.id} after loading it`);
    return id;
  };
  const lock = `${JSON.stringify(engine.endpoint)} ${image.id}`;
  return (
    (await findImage(engine, image)) ?? store.exclusively(lock, async () => (await findImage(engine, image)) ?? load())
  );
}

const inspection = z.object({
  Id: z.string(),
  RootFS: z.object({ Layers: z.array(z.string()).default([]) }),
  Config: z.object({ Env: z.array(z.string()).nullish() }),
});

async function findImage({ client }: Engine, image: Image): Promise<string | undefined> {
  const inspect = (name: string): Promise<z.infer<typeof inspection> | undefined> =>
    client
      .getImage(name)
      .inspect()
      .then(inspection.parse, (error: unknown) => (httpStatus(error) === 404 ? undefined : Promise.reject(error)));
  if (await inspect(image.id)) return image.id;
  // Docker's containerd store knows an image by its manifest's digest, not its configuration's.
  const named = await inspect(imageName(image));
  const variables = Object.entries(image.env).map(([name, value]) => `${name}=${value}`);
  const isSame = isDeepStrictEqual(
    [named?.RootFS.Layers, new Set(named?.Config.Env)],
    [image.layers.map(({ digest }) => digest), new Set(variables)],
  );
  return isSame ? named?.Id : undefined;
}

/** Makes an image of a root folder. Its files belong to root there, as they do in the sandbox. */
export async function importRoot(
  engine: Engine,
  root: string,
  name: string,
  { store, tools }: RuntimeServices,
): Promise<void> {
  const { signal } = store.scope;
  const [program, ...args] = toolCommand("tar");
  const tar = execa(
    program,
    [
      ...args,
      "--format=posix",
      "--numeric-owner",
      "--owner=0",
      "--group=0",
      "--no-unquote",
      "-C",
      root,
      "-cf",
      "-",
      ".",
    ],
    {
      cwd: await tools.folder("common"),
      // Out of the reach of a terminal that hangs up.
      detached: true,
      extendEnv: false,
      // It would install signal handlers.
      cleanup: false,
      // A tar that stops short still ends the request, and the engine may make an image of the part that it got.
      cancelSignal: signal,
      stdin: "ignore",
      buffer: { stdout: false },
    },
  );
  tar.catch(() => {});
  try {
    await importTar(engine, tar.stdout, name);
  } catch (error) {
    // If tar has failed by itself, that is the cause.
    if (!tar.kill()) await tar;
    throw error;
  }
  await tar;
}

async function importTar(engine: Engine, tar: Readable, name: string): Promise<void> {
  const { client } = engine;
  const changes = `LABEL ${ownerLabel}=${ownerTag()}`;
  if (engine.name === "docker") {
    return checkEvents(engine, await client.importImage(tar, { repo: name, tag: "latest", changes }));
  }
  // In Podman 4.3, the imitation of Docker's call leaves a copy of the tar in /var/tmp for good.
  await dial(client.modem, {
    path: "/v4.0.0/libpod/images/import?",
    method: "POST",
    file: tar,
    options: { reference: name, changes },
    statusCodes: { 200: true },
  });
}

const event = z.object({
  error: z.string().nullish(),
  errorDetail: z.object({ code: z.number().nullish(), message: z.string().nullish() }).nullish(),
});

/** A load or an import that fails still answers 200, with the error among its events. Docker is dropping `error`. */
export async function checkEvents({ name }: Pick<Engine, "name">, events: NodeJS.ReadableStream): Promise<void> {
  for (const line of (await text(events)).split(/[\r\n]/)) {
    const { error, errorDetail } = event.safeParse(jsonOf(line)).data ?? {};
    const complaint = errorDetail?.message || error || (errorDetail?.code && `error ${errorDetail.code}`);
    if (complaint) throw engineRefused(name, complaint);
  }
}
