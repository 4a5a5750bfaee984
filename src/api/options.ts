import { Writable } from "node:stream";
import * as z from "zod";
import { Refusal } from "../base/errors.ts";
import { nearNames } from "../base/near-names.ts";
import { listOf } from "../base/wording.ts";
import { levelNames } from "../catalog/levels.ts";
import { runtimeChoices } from "../catalog/names.ts";

/** An option of a method. With `help` it is also a flag of the command, which takes a `value` unless it is a switch. */
export interface Option<Value = unknown> {
  schema: z.ZodType<Value>;
  /** What the schema takes, for the message about a wrong value. */
  takes: string;
  help?: string;
  value?: string;
  choices?: readonly string[];
  repeats?: boolean;
  required?: boolean;
}
export type OptionTable = Record<string, Option>;

type RequiredKeys<Table> = { [Key in keyof Table]: Table[Key] extends { required: true } ? Key : never }[keyof Table];
type Values<Table extends OptionTable> = { [Key in keyof Table]?: z.output<Table[Key]["schema"]> } & {
  [Key in RequiredKeys<Table>]: z.output<Table[Key]["schema"]>;
};

// Options share their schemas, since making one for each would slow every command down.
const [string, boolean] = [z.string(), z.boolean()];
const repeating = { schema: z.array(string), takes: "a list of text", repeats: true };
const required = { required: true } as const;

const toggle = (help: string): Option<boolean> => ({ schema: boolean, takes: "true or false", help });
const text = (value: string, help?: string): Option<string> => ({ schema: string, takes: "text", value, help });
const list = (value: string, help?: string): Option<string[]> => ({ ...text(value, help), ...repeating });

function choice<const T extends string>(value: string, choices: readonly T[], help?: string): Option<T> {
  return { schema: z.lazy(() => z.enum(choices)), takes: listOf(choices, "or"), value, help, choices };
}

function count(unit: string, most: number, value: string, help: string): Option<number> {
  const schema = z.lazy(() => z.coerce.number().int().min(1).max(most));
  return { schema, takes: `whole ${unit} from 1 to ${most}`, value, help };
}

// Every command that takes an environment takes all of these, so that a script can pass one set to each.
const environment = {
  gpu: text("name", "the card: a name, a target or a PCI slot (default: this host's)"),
  stack: text("name", "the driver stack (default: the first that suits)"),
  with: list("apps", "apps to install and verify, with commas between"),
  need: list("features", "features that the stack must offer, such as images,fp64"),
  package: list("debs", "more Debian packages"),
  pip: list("requirement", "a Python package, such as 'tinygrad>=0.11'; repeatable"),
  force: toggle("try a stack that the profiles rule out"),
  runtime: choice("name", runtimeChoices, "what builds and runs the image (default: auto)"),
  frozen: toggle("use a lock as it stands, and never resolve packages"),
  trustLock: toggle("build from a gpuenv.lock whose files cannot be shown to be Debian's"),
  mirror: text("url", "the Debian mirror, as GPUENV_MIRROR"),
  allowExpiredIndex: toggle("accept a Debian index that is past its Valid-Until date"),
};

const { runtime, trustLock, mirror, allowExpiredIndex } = environment;
/** For the commands that take the environment from gpuenv.yaml alone. */
const resolving = { force: environment.force, runtime, trustLock, mirror, allowExpiredIndex };

const checking = {
  ...environment,
  require: choice("level", ["hardware", "emulated"], "fail unless the checks pass at this level or a stronger one"),
  timeout: count("seconds", 86_400, "seconds", "how long one check may take before it counts as a hang"),
  volume: list("source[:target][:ro]", "mount a host folder for the apps' checks; repeatable"),
};

const access = {
  on: choice("level", levelNames, "the card, the emulator, a simulated card or the CPU driver (default: the card)"),
  volume: list("source[:target][:ro]", "mount a host folder or file; repeatable"),
  env: list("name[=value]", "set a variable, or pass the host's; repeatable"),
  port: list("[[address:]host:]port", "make the command's TCP port reachable; repeatable"),
};
const gui = toggle("let the command open windows, on X11 or Wayland");

const running = {
  ...environment,
  ...access,
  gui,
  mountArguments: toggle("also mount the folders of the host's files that the arguments name"),
};

const plainHttp = toggle("allow a registry with no TLS, which is otherwise allowed on loopback only");
/** Takes the place of standard input. */
const input = { schema: z.lazy(() => string.or(z.instanceof(Uint8Array<ArrayBufferLike>))), takes: "text or bytes" };

/** The options of each method, and so the flags of each command. */
export const optionTables = {
  up: { ...checking, pull: text("repository", "take the published image from there, in place of building"), plainHttp },
  run: { ...running, command: { ...list("command"), ...required }, input },
  start: {
    ...running,
    command: list("command"),
    /** With a task, `args` are its arguments. */
    task: text("name"),
    args: list("argument"),
    stdio: choice("stdio", ["pipe", "inherit"]),
  },
  shell: running,
  task: { name: text("name"), ...running, args: list("argument"), input },
  export: {
    name: { ...text("name"), ...required },
    out: text("folder", "where the launcher goes (default: ~/.local/bin)"),
    remove: toggle("take the launcher and its menu entry back"),
    overwrite: toggle("replace a file of that name that is not gpuenv's"),
    ...environment,
    ...access,
    gui,
  },
  plan: environment,
  build: {
    ...environment,
    output: text("file", "also write an archive for docker load or podman load; - is standard output"),
    sbom: text("file", "also write the image's SPDX software bill of materials; - is standard output"),
    /** Takes the place of standard output. */
    stdout: { schema: z.lazy(() => z.instanceof(Writable)), takes: "a writable stream" },
  },
  verify: {
    ...checking,
    on: choice("level", levelNames, "check this level alone"),
    report: toggle("print Markdown to send us, with no user or host names"),
  },
  compare: checking,
  bench: { ...checking, model: text("file", "a GGUF model, to measure llama.cpp with it too") },
  list: { gpu: text("name", "one card, with what each stack offers on it") },
  detect: {
    from: text("file", "read the output of lspci or of any program that names a card; - is standard input"),
    input,
  },
  doctor: {
    from: text("file", "read pasted clinfo, rocminfo, dmesg or a program's log; - is standard input"),
    input,
    command: list("command"),
    interrupt: { schema: z.lazy(() => z.instanceof(AbortSignal)), takes: "an AbortSignal" },
    onOutput: {
      schema: z.lazy(() => z.custom<(text: string) => void>((value) => typeof value === "function")),
      takes: "a function",
    },
    gpu: text("name", "the card that the text came from, or the host's card to check"),
    stack: text("name", "the stack that the card should run; what it does not need is no error"),
    report: toggle("print Markdown for a bug report, with no user or host names"),
  },
  init: { ...environment, overwrite: toggle("replace an existing gpuenv.yaml") },
  add: {
    names: list("name"),
    from: text("file", "also add what a requirements.txt or pyproject.toml requires"),
    extra: list("name", "with a pyproject.toml: also this extra or dependency group; repeatable"),
    ...resolving,
  },
  remove: { names: { ...list("name"), ...required }, ...resolving },
  outdated: environment,
  lock: {
    ...environment,
    check: toggle("write nothing, and exit 1 unless the lock fits gpuenv.yaml"),
    dryRun: toggle("show what would change, and write nothing"),
    update: toggle("rewrite the lock with today's versions, and print what changes"),
    keepVersions: toggle("with --update: keep the locked versions where the archives still have them"),
  },
  generate: {
    kind: { ...text("kind"), ...required },
    out: { ...text("folder", "the folder to write into"), ...required },
    check: toggle("write nothing, and exit 1 if the folder differs"),
    overwrite: toggle("also replace files that were edited or are not gpuenv's"),
    ...environment,
    task: text("name", "the task to run (default: the project's only one)"),
    ...access,
    image: text("reference", "a published image; a repository alone gets the tag that gpuenv publish gives"),
    nodes: count("numbers", 9999, "count", "how many nodes of each generation to check (default: 1)"),
    to: text("repository", "where the workflow pushes (default: ghcr.io/OWNER/REPOSITORY)"),
    all: toggle("publish every card and stack that can be verified"),
    installFrom: text("source", "gpuenv's git URL or tarball, or . in its own repository (default: $GPUENV_SOURCE)"),
  },
  publish: {
    to: { ...text("repository", "where to push, such as ghcr.io/owner/gpuenv"), ...required },
    all: toggle("every card and stack that can be verified; --gpu and --stack narrow it"),
    plainHttp,
    ...checking,
  },
  prune: {
    dryRun: toggle("only show what the store holds"),
    olderThan: text("age", "remove only what has not been used for so long, such as 30d"),
    keep: text("size", "remove what was used longest ago, until the cache holds no more, such as 5G"),
    engine: toggle("also remove gpuenv's images from Docker or Podman"),
    runtime: choice("name", ["docker", "podman"], "with --engine: which one (default: the first that answers)"),
    all: toggle("also remove home folders, resolved versions and remembered stacks"),
    yes: toggle("with --all: do not ask on a terminal"),
  },
  config: {
    action: { ...choice("action", ["get", "set", "unset"]), ...required },
    key: text("key"),
    value: list("value"),
  },
  completion: {
    shell: { ...choice("shell", ["bash", "zsh", "fish"]), ...required },
    /** What has been typed after `gpuenv`. The last is the word to complete. */
    words: list("word"),
  },
} satisfies Record<string, OptionTable>;

export type MethodName = keyof typeof optionTables;
export type Options<Name extends MethodName> = Values<(typeof optionTables)[Name]>;
export type EnvironmentOptions = Values<typeof environment>;
export type RunningOptions = Values<typeof running>;
export type CheckOptions = Values<typeof checking>;

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** `/dev/stdout` is not opened anew: that fails on a socket, and would empty a file that the shell appends to. */
export function isStandardOutput(file: string | undefined): boolean {
  return ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].includes(file ?? "");
}

export function parseOptions<Name extends MethodName>(name: Name, given: Record<string, unknown>): Options<Name> {
  const table: OptionTable = optionTables[name];
  const refuse = (message: string, hint = `see gpuenv ${name === "start" ? "run" : name} --help`): never => {
    throw new Refusal("usage", message, { hint });
  };
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(table, key));
  if (unknown !== undefined) {
    const [near] = nearNames(unknown, Object.keys(table));
    refuse(`${name} has no option ${JSON.stringify(unknown)}`, near && `did you mean ${near}?`);
  }
  const entries = Object.entries(table).flatMap(([key, { schema, takes, help, required }]) => {
    if (given[key] === undefined && !required) return [];
    const { success, data } = schema.safeParse(given[key]);
    if (success) return [[key, data]];
    return refuse(`${help ? flagOf(key) : key} is ${JSON.stringify(given[key]) ?? "missing"}, and takes ${takes}`);
  });
  return Object.fromEntries(entries);
}
