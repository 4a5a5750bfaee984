import { randomBytes } from "node:crypto";
import * as z from "zod";
import { ownerIsGone, ownerTag } from "../../base/process-owner.ts";
import type { Running } from "../runtime.ts";
import { type Engine, httpStatus } from "./engine.ts";

/** On each container and throwaway image. Its value names the process that made it. */
export const ownerLabel = "gpuenv.owner";

type Kind = "containers" | "images";

/** Gives `start` a new name for a container or image, and removes what bears that name however the command ends. */
export async function withTemporary(
  engine: Engine,
  kind: Kind,
  start: (name: string) => Promise<Running>,
): Promise<Running> {
  const unique = `gpuenv-${ownerTag()}-${randomBytes(4).toString("hex")}`;
  const name = kind === "images" ? `localhost/${unique}` : unique;
  const afterFailure = async (error: unknown): Promise<never> => {
    await remove(engine, kind, name).catch(() => {});
    throw error;
  };
  const running = await start(name).catch(afterFailure);
  const afterEnd = (status: number): Promise<number> => remove(engine, kind, name).then(() => status);
  return { ...running, ended: running.ended.then(afterEnd, afterFailure) };
}

async function remove({ client }: Engine, kind: Kind, name: string): Promise<void> {
  try {
    if (kind === "images") await client.getImage(name).remove({ force: true });
    else await client.getContainer(name).remove({ force: true });
  } catch (error) {
    if (httpStatus(error) !== 404) throw error;
  }
}

const names = z.array(z.string()).nullish();
const labelled = z.array(
  z.object({
    Id: z.string(),
    Created: z.number(),
    Labels: z.record(z.string(), z.string()),
    Names: names,
    RepoTags: names,
  }),
);

/** The name counts too, since an image that a user commits from one of our containers inherits the label. */
function abandoned(listing: unknown): string[] {
  return labelled.parse(listing).flatMap(({ Id, Created, Labels, Names, RepoTags }) => {
    const owner = Labels[ownerLabel] ?? "";
    const isOurs = (RepoTags ?? Names)?.some((name) => name.includes(`gpuenv-${owner}-`));
    return isOurs && ownerIsGone(owner, Created * 1000) ? [Id] : [];
  });
}

/** Removes what a gpuenv that was killed, or whose engine died, has left. A failure waits for the next sweep. */
export async function sweep(engine: Engine): Promise<void> {
  const filters = { label: [ownerLabel] };
  const { client } = engine;
  const ignore = (): void => {};
  const [containers, images] = await Promise.all([
    client.listContainers({ all: true, filters }).then(abandoned),
    client.listImages({ filters }).then(abandoned),
  ]).catch(() => [[], []]);
  for (const id of containers) {
    await client.getContainer(id).kill().catch(ignore);
    await remove(engine, "containers", id).catch(ignore);
  }
  for (const id of images) await remove(engine, "images", id).catch(ignore);
}
