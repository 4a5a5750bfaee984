import { inspect } from "node:util";
import { Command, CommanderError } from "commander";
import type { Gpuenv } from "../api/index.ts";
import { GpuenvError, messageOf, Refusal, systemCode, unexpected } from "../base/errors.ts";
import { gpuenvVersion } from "../base/installation.ts";
import { printable } from "../base/printable.ts";
import { firstProcess, withinAddressLimit } from "./address-limit.ts";
import { exactArguments, exactVariables } from "./argument-bytes.ts";
import type { Outcome } from "./command.ts";
import { commandSummaries, isCommand, loadCommand } from "./command-table.ts";
import { paint } from "./layout.ts";
import { runWords } from "./run-words.ts";
import { onInterruption } from "./signals.ts";
import { commandIndex, folderFlag, givenFolders, startFolder } from "./start-folder.ts";

const args = process.argv.slice(2);
const [first, second] = args.slice(commandIndex(args));
let wantsJson = (args.includes("--") ? args.slice(0, args.indexOf("--")) : args).includes("--json");
let gpuenv: Gpuenv | undefined;
let flagHint: string | undefined;
let isEnding = false;

async function buildProgram(): Promise<Command> {
  const noteFolder = (folder: string): number => givenFolders.push(folder);
  const program = new Command("gpuenv")
    .description("Gets compute working on an AMD GPU of any age, and shows that it works.")
    .version(gpuenvVersion)
    .option(folderFlag.flags, folderFlag.help, noteFolder)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", "\nStart with:\n  gpuenv up\n  gpuenv up --gpu rx580\n  gpuenv doctor");
  const chosen = first === "help" ? second : first;
  for (const [name, summary] of Object.entries(commandSummaries)) {
    const command = program.command(name).description(summary);
    if (name !== chosen || !isCommand(name)) continue;
    const { declare, examples, execute, flagHint: ownHint } = await loadCommand(name);
    flagHint = ownHint;
    (await import("./command.ts")).addFlags(command, name);
    declare?.(command);
    command
      .option(folderFlag.flags, folderFlag.help, noteFolder)
      .option("--json", "print one JSON object")
      .addHelpText("after", `\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`)
      .action(async () => {
        const { json, C: _folder, ...flags } = command.opts();
        wantsJson = json === true;
        const [{ open }, { progressDisplay }] = [
          await import("../api/index.ts"),
          await import("./progress-display.ts"),
        ];
        const words = givenFolders.length === 0 && runWords(args);
        const recorder = words ? new (await import("../api/repeats/record-run.ts")).RunRecorder(words) : undefined;
        const show = progressDisplay(process.stderr);
        gpuenv = await open({
          cwd: startFolder(),
          env: exactVariables(firstProcess),
          onProgress: (event) => {
            recorder?.hear(event);
            show(event);
          },
          recorder,
        });
        await finish(await execute(gpuenv, flags, command.args));
      });
  }
  return program;
}

/** The first outcome stands. */
async function finish({ text, json, status, complaint = "" }: Outcome): Promise<void> {
  if (isEnding) return;
  isEnding = true;
  await gpuenv?.close();
  const output = wantsJson ? json && printable(JSON.stringify(json, null, 2)) : text;
  const failure = await new Promise((resolve) =>
    process.stderr.write(complaint, () => process.stdout.write(output ? `${output}\n` : "", resolve)),
  );
  const own = status ?? (json && "ok" in json && !json.ok ? 1 : 0);
  if (!failure || !output) process.exit(own);
  if (systemCode(failure) === "EPIPE") process.exit(141);
  process.stderr.write(`error: cannot write the output: ${messageOf(failure)}\n`, () => process.exit(1));
}

function usageError({ message, code }: CommanderError): Refusal {
  const [problem = "", suggestion] = message.replace(/^error: /, "").split("\n");
  const help = `see gpuenv ${isCommand(first) ? `${first} ` : ""}--help`;
  const near = suggestion?.replace(/^\(D(.*)\)$/, "d$1");
  if (code === "commander.excessArguments") {
    return new Refusal("usage", problem, { hint: `name a card as in --gpu rx580, with quotes around spaces; ${help}` });
  }
  if (code === "commander.unknownOption" && flagHint)
    return new Refusal("usage", problem, { hint: near ?? `${flagHint}; ${help}` });
  return new Refusal("usage", problem === "(outputHelp)" ? "no command given" : problem, { hint: near ?? help });
}

function fail(thrown: unknown): Promise<void> {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return finish({});
  const error =
    thrown instanceof CommanderError ? usageError(thrown) : thrown instanceof GpuenvError ? thrown : unexpected(thrown);
  const lines = [
    `${paint("error:", "red", process.stderr)} ${printable(error.message)}`,
    error.hint && `hint:  ${printable(error.hint)}`,
    process.env.GPUENV_DEBUG && inspect(thrown),
  ];
  return finish({ json: { error }, status: error.exitStatus, complaint: `${lines.filter(Boolean).join("\n")}\n` });
}

withinAddressLimit(() => {
  // A second Ctrl-C waits for nothing.
  onInterruption((status) => (isEnding ? process.exit(status) : finish({ status })));
  process.stdout.on("error", (error) => (systemCode(error) === "EPIPE" ? finish({ status: 141 }) : fail(error)));
  process.on("uncaughtException", fail);

  buildProgram()
    .then((program) => program.parseAsync(exactArguments(args, firstProcess), { from: "user" }))
    // Ctrl-C also ends our helper programs, and their failure can arrive one turn of the event loop before the signal.
    .catch((thrown: unknown) => setImmediate(() => setImmediate(fail, thrown)));
});
