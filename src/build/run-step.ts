import { chmodSync, linkSync, mkdirSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import type { Writable } from "node:stream";
import { fileTime, sourceDateEpoch } from "../oci/file-time.ts";
import type { Layer } from "../oci/image.ts";
import { readLayer } from "../oci/layer-parts.ts";
import { storeLayer } from "../oci/layer-writer.ts";
import { rootFolder } from "../oci/root-folder.ts";
import { TreeWriter } from "../oci/tree-writer.ts";
import { buildInputsPath } from "../runtime/runtime.ts";
import { logLimit, TextTail } from "../runtime/text-tail.ts";
import type { LockedPackage } from "../sources/debian/locked-packages.ts";
import { unpackBase } from "./base-root.ts";
import type { BuildServices } from "./build-image.ts";
import type { Downloads } from "./downloads.ts";
import type { Loans } from "./loans.ts";
import { isLarge, type PlainPackages } from "./plain-packages.ts";
import { stepFailure } from "./step-failure.ts";
import type { CompileStep, InstallStep, Step } from "./steps.ts";

export interface StepServices extends BuildServices {
  downloads: Downloads;
  plain: PlainPackages;
  /** Picks among the files that are unpacked without dpkg. */
  neededToRun(path: string): boolean;
  /** Roots are unpacked one at a time, so that the first step starts as early as it can. */
  inTurn(step: Step, prepare: () => Promise<void>): Promise<void>;
}

const buildEnv = {
  PATH: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin",
  HOME: "/root",
  LC_ALL: "C.UTF-8",
  TZ: "UTC",
  DEBIAN_FRONTEND: "noninteractive",
  PYTHONHASHSEED: "0",
  SOURCE_DATE_EPOCH: String(sourceDateEpoch),
  FILE_TIME: String(fileTime),
};

export interface InstallParts {
  below: Layer[];
  compiled: Layer[];
  debs: Map<LockedPackage, Promise<string>>;
  loans?: Loans;
}

export async function runInstall(
  step: InstallStep,
  { below, compiled, debs, loans }: InstallParts,
  services: StepServices,
): Promise<Layer> {
  const { plain, store } = services;
  const command = ["as-root", "install"].flatMap((name) => ["/bin/sh", `${buildInputsPath}/builder/${name}.sh`]);
  const isBase = below.length === 0;
  const sharedRoot = isBase ? undefined : await rootFolder(store, { layers: below });
  // dpkg makes and removes a dozen files there for each package. Above the base, its records are there already.
  const busyFolders = isBase ? ["/var/lib/dpkg"] : [];
  // dpkg uses one core, so it starts on the small packages while the other cores decompress the large ones.
  const late = isBase ? [] : step.packages.filter(isLarge);
  const early = step.packages.filter((item) => !late.includes(item));
  const addDebs = async (inputs: string, items: LockedPackage[]): Promise<void> => {
    for (const [item, file] of debs)
      if (items.includes(item)) linkSync(await file, join(inputs, "debs", debName(item)));
  };
  const meanwhile = async (inputs: string, ended: Promise<unknown>): Promise<void> => {
    // Every layer waits for the base, while the decoders can catch up beside the next.
    if (isBase) plain.leaveCoreUntil(ended);
    await addDebs(inputs, late);
    loans?.addTo(inputs);
    writeFileSync(join(inputs, "complete"), "");
  };
  return runInRoot(step, { command, sharedRoot, busyFolders, loans, meanwhile }, services, async (root, inputs) => {
    const recorded = isBase ? await unpackBase(step, root, inputs, plain) : [];
    await plain.unpack(step.fakeroot, new TreeWriter(join(inputs, "fakeroot")), services.neededToRun);
    for (const folder of ["debs", "compiled", "files"]) mkdirSync(join(inputs, folder), { recursive: true });
    for (const [index, layer] of compiled.entries())
      await writeFile(join(inputs, `compiled/${index}.tar`), readLayer(layer, store.scope.signal));
    for (const [list, items] of Object.entries({ early, late }))
      writeFileSync(join(inputs, list), items.map((item) => `${debName(item)}\n`).join(""));
    await addDebs(
      inputs,
      early.filter(({ name }) => !recorded.includes(name)),
    );
  });
}

const debName = ({ name }: LockedPackage): string => `${name}.deb`;

export function runCompile(step: CompileStep, services: StepServices): Promise<Layer> {
  const command = ["/bin/sh", `${buildInputsPath}/builder/compile.sh`];
  return runInRoot(
    step,
    { command, env: step.target ? { TARGET: step.target } : {} },
    services,
    async (root, inputs) => {
      await services.plain.unpack(step.packages, new TreeWriter(root), services.neededToRun);
      mkdirSync(join(inputs, "sources"));
      for (const file of step.sources) {
        linkSync(await services.downloads.pathOf(file), join(inputs, "sources", posix.basename(file.path)));
      }
    },
  );
}

interface StepCommand {
  command: string[];
  env?: Record<string, string>;
  /** The layers below. Without them, the step fills a root of its own. */
  sharedRoot?: string;
  busyFolders?: string[];
  loans?: Loans;
  /** Runs beside the step, and adds the inputs that it can start without. */
  meanwhile?(inputs: string, ended: Promise<unknown>): Promise<void>;
}

async function runInRoot(
  step: Step,
  { command, env, sharedRoot, busyFolders = [], loans, meanwhile }: StepCommand,
  { store, runtime, reporter, inTurn }: StepServices,
  prepare: (root: string, inputs: string) => Promise<void>,
): Promise<Layer> {
  const folder = store.scratchFolder();
  const [root, inputs] = [join(folder, "root"), join(folder, "inputs")];
  for (const [path, content] of Object.entries(step.inputs)) {
    mkdirSync(dirname(join(inputs, path)), { recursive: true });
    writeFileSync(join(inputs, path), content);
    // A script that copies an asset must not carry the user's umask into the image.
    chmodSync(join(inputs, path), 0o644);
  }
  await inTurn(step, () => prepare(root, inputs));
  const place = { root: sharedRoot ?? root, isShared: sharedRoot !== undefined, scratch: folder, busyFolders };
  const request = { ...place, inputs, command, env: { ...buildEnv, ...env } };
  const task = reporter.start(step.doing);
  const produce = async (output: Writable): Promise<void> => {
    const log = new TextTail(logLimit);
    const { ended, kill } = await runtime.startBuildStep({ ...request, output }, log);
    const completed = meanwhile?.(inputs, ended);
    completed?.catch(kill);
    const status = await ended;
    await completed;
    if (status !== 0) throw stepFailure(step.doing, log.text());
    store.startRemoving(folder);
  };
  return storeLayer(store, produce, (block) => loans?.repay(block)).finally(task.end);
}
