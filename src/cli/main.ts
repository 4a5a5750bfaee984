import { Command, CommanderError } from "commander";
import { explainError } from "../api/explain-error.ts";
import { readSettings } from "../api/settings.ts";
import { Refusal, systemCode } from "../base/errors.ts";
import { gpuenvVersion } from "../base/installation.ts";
import { exit, isExiting } from "../exiting.ts";
import { signalsAreForwarded, statusAfter } from "../runtime/signals.ts";
import type { Outcome } from "./command.ts";
import { commandSummaries, loadCommand } from "./command-table.ts";
import { paint } from "./layout.ts";

const args = process.argv.slice(2);
const ownArgs = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
const settings = readSettings(process.env);
let wantsJson = ownArgs.includes("--json");

async function buildProgram(): Promise<Command> {
  const program = new Command("gpuenv")
    .description("Gets compute working on an AMD GPU of any age, and shows that it works.")
    .version(gpuenvVersion)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", "\nStart with:\n  gpuenv up\n  gpuenv up --gpu rx580\n  gpuenv doctor");
  const chosen = args[0] === "help" ? args[1] : args[0];
  for (const [name, summary] of Object.entries(commandSummaries)) {
    const command = program.command(name).description(summary);
    if (name !== chosen) continue;
    const { declare, examples, execute } = await loadCommand(name);
    await declare(command);
    command
      .option("--json", "print one JSON object")
      .addHelpText("after", `\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`)
      .action(async () => {
        wantsJson = command.opts().json === true;
        const { Context } = await import("../api/context.ts");
        finish(await execute(new Context(settings), command.opts(), command.args));
      });
  }
  return program;
}

function finish({ text, json, status = 0 }: Outcome): void {
  const output = wantsJson ? json && JSON.stringify(json, null, 2) : text;
  // Exiting outright also stops whatever work a failure has left under way.
  process.stdout.write(output ? `${output}\n` : "", () => process.stderr.write("", () => exit(status)));
}

function usageError({ message, code }: CommanderError): Refusal {
  const [problem = "", suggestion] = message.replace(/^error: /, "").split("\n");
  const help = `see gpuenv ${args[0] && Object.hasOwn(commandSummaries, args[0]) ? `${args[0]} ` : ""}--help`;
  const near = suggestion?.replace(/^\(D(.*)\)$/, "d$1");
  if (code === "commander.excessArguments") {
    return new Refusal("usage", problem, { hint: `name a card as in --gpu rx580, with quotes around spaces; ${help}` });
  }
  return new Refusal("usage", problem === "(outputHelp)" ? "no command given" : problem, { hint: near ?? help });
}

let failed = false;
function fail(thrown: unknown): void {
  if (failed || isExiting()) return;
  failed = true;
  if (thrown instanceof CommanderError && thrown.exitCode === 0) {
    finish({});
    return;
  }
  const error = thrown instanceof CommanderError ? usageError(thrown) : explainError(thrown, settings);
  const { code, message, hint } = error;
  const label = paint("error:", "red", settings.colour && process.stderr.isTTY);
  process.stderr.write(`${label} ${message}\n${hint ? `hint:  ${hint}\n` : ""}`);
  if (settings.env.GPUENV_DEBUG) console.error(thrown);
  finish({ json: { error: { code, message, hint } }, status: error.exitStatus });
}

// Exiting runs the clean-up that is registered for "exit".
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => {
    // A second Ctrl-C waits for nothing.
    if (isExiting()) process.exit(statusAfter(signal));
    if (!signalsAreForwarded()) exit(statusAfter(signal));
  });
}
process.stdout.on("error", (error) => (systemCode(error) === "EPIPE" ? exit(141) : fail(error)));
process.on("uncaughtException", fail);

buildProgram()
  .then((program) => program.parseAsync(args, { from: "user" }))
  // Ctrl-C also ends our helper programs, and their failure can arrive one turn of the event loop before the signal.
  .catch((thrown: unknown) => setImmediate(() => setImmediate(fail, thrown)));
