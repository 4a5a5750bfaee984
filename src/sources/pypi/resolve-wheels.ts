import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import * as z from "zod";
import { Failure } from "../../base/errors.ts";
import { jsonOf } from "../../base/json-of.ts";
import { printable } from "../../base/printable.ts";
import type { PypiConnection } from "./connection.ts";
import { explainFailure, resolverFailure } from "./explain-failure.ts";
import { type LockedPython, lockedPython, lockedWheel, pythonPackage } from "./locked-wheels.ts";
import type { ListedFile } from "./simple-index.ts";
import { parseWheelName } from "./wheel-name.ts";

/** images/python/resolve.py, which has started where it has no network and none of the user's files. */
export interface Resolver {
  input: Writable;
  /** Ends when the resolver does. */
  output: Readable;
  /** What it wrote to standard error, once it has ended. */
  ended: Promise<string>;
  kill(): void;
}
export type StartResolver = () => Promise<Resolver>;

export interface Resolved {
  python: LockedPython;
  /** The newest version of each wheel that the image's Python can use. */
  newest: Record<string, string>;
}

const { name, version } = pythonPackage.shape;
const solution = lockedPython.omit({ requirements: true }).extend({
  kind: z.literal("solved"),
  wheels: z.array(lockedWheel.omit({ size: true, sha256: true }).extend({ newest: version })),
});
const message = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("files"), name }),
  z.object({ kind: z.literal("metadata"), name, file: z.string() }),
  solution,
  resolverFailure,
]);

/** Lets pip choose. It asks here for all that it reads, and is shown wheels alone, so no package's code ever runs. */
export async function resolveWithPip(
  requirements: string[],
  like: LockedPython | undefined,
  start: StartResolver,
  pypi: PypiConnection,
): Promise<Resolved> {
  const resolver = await start();
  const task = pypi.reporter.start("resolving Python packages");
  const send = (data: unknown): void => void resolver.input.write(`${JSON.stringify(data)}\n`);
  try {
    send({ requirements, like: like?.wheels ?? [] });
    for await (const line of createInterface({ input: resolver.output, crlfDelay: Number.POSITIVE_INFINITY })) {
      const said = message.parse(jsonOf(line));
      if (said.kind === "solved") return await lockSolution(requirements, said, like, pypi);
      if (said.kind === "failed") throw await explainFailure(said, pypi);
      const listed = await wheelsOf(said.name, like, pypi);
      if (said.kind === "metadata") send(await pypi.files.metadataOf(fileIn(listed, said.file)));
      else send({ wheels: listed.map(({ url: _, ...facts }) => facts), versions: await versionsOf(said.name, pypi) });
    }
    const log = printable((await resolver.ended).trimEnd().split("\n").slice(-15).join("\n"));
    throw new Failure("resolver-failed", `the resolver of Python packages ended with no answer:\n${log}`, {
      hint: "run the command again; if it fails in the same way, report this output",
    });
  } finally {
    task.end();
    resolver.input.end();
    resolver.kill();
  }
}

/** Where two places have a file of one name, the one that is locked goes first. */
async function wheelsOf(
  name: string,
  like: LockedPython | undefined,
  { index }: PypiConnection,
): Promise<ListedFile[]> {
  const locked = like?.wheels.find((wheel) => wheel.name === name)?.sha256;
  return (await index.filesOf(name))
    .filter(({ file }) => parseWheelName(file)?.isForLinux && parseWheelName(file)?.name === name)
    .sort((a, b) => Number(!!locked && b.sha256 === locked) - Number(!!locked && a.sha256 === locked));
}

/** Those that have only a source archive too. */
async function versionsOf(name: string, { index }: PypiConnection): Promise<string[]> {
  const versionIn = ({ file }: ListedFile): string | undefined =>
    parseWheelName(file)?.version ?? /-([^-]+)\.(tar\.\w+|zip)$/.exec(file)?.[1];
  return [...new Set((await index.filesOf(name)).flatMap((listed) => versionIn(listed) ?? []))];
}

function fileIn(listed: ListedFile[], file: string): ListedFile {
  const found = listed.find((one) => one.file === file);
  if (!found) throw new Error(`the resolver named ${file}, which it was not shown`);
  return found;
}

async function lockSolution(
  requirements: string[],
  { version, needs, wheels, fromDebian }: z.infer<typeof solution>,
  like: LockedPython | undefined,
  pypi: PypiConnection,
): Promise<Resolved> {
  const examined = await Promise.all(
    wheels.map(async (wheel) => {
      const { names, size, sha256 } = await pypi.files.examine(
        fileIn(await wheelsOf(wheel.name, like, pypi), wheel.file),
      );
      return { wheel: lockedWheel.parse({ ...wheel, size, sha256 }), names };
    }),
  );
  const python = { version, requirements, needs, wheels: examined.map(({ wheel }) => wheel), fromDebian };
  for (const { wheel, names } of examined) {
    pypi.guards.refuseDriver(wheel, names, python);
    if (like?.wheels.some(({ file, sha256 }) => file === wheel.file && sha256 !== wheel.sha256))
      pypi.reporter.warn(`${wheel.file} now has another SHA-256 at ${pypi.index.title} than it had in the lock`);
  }
  pypi.guards.warnOfCuda(python);
  return { python, newest: Object.fromEntries(wheels.map(({ name, newest }) => [name, newest])) };
}
