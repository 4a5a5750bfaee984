import { Command } from "commander";
import { addFlags } from "../src/cli/command.ts";
import { commandSummaries, isCommand, loadCommand } from "../src/cli/command-table.ts";

/** Text as roff prints it. A plain hyphen could become a dash, which a shell does not take. */
function roff(text: string): string {
  const escapes: Record<string, string> = { "\\": "\\e", "-": "\\-", "'": "\\(aq", "~": "\\(ti", '"': "\\(dq" };
  return text.replace(/[\\\-'~"]/g, (found) => escapes[found] ?? found).replace(/^\./, "\\&.");
}

const item = ([term, meaning]: string[]): string => `.TP\n\\fB${roff(term ?? "")}\\fR\n${roff(meaning ?? "")}`;

const variables = [
  ["GPUENV_HOME", "One folder for the cache and the homes"],
  ["GPUENV_MIRROR", "The Debian mirror"],
  ["GPUENV_PROFILES", "The folder of your own profiles"],
  ["GPUENV_PROJECT", "The project's folder, whatever the current one is; off for no project"],
  ["GPUENV_SAFE_FOLDERS", "Other users' projects that you trust, with colons between"],
  ["GPUENV_DEBUG", "Print the stack trace of an error"],
];

const files = [
  ["gpuenv.yaml, gpuenv.lock", "A project's environment and its packages, in the current folder or above"],
  ["~/.config/gpuenv", "Your settings and profiles; XDG_CONFIG_HOME moves it"],
  ["~/.cache/gpuenv", "Downloads and images; XDG_CACHE_HOME moves it"],
  ["~/.local/share/gpuenv", "The environments' homes; XDG_DATA_HOME moves it"],
];

const statuses = [
  ["0", "Success"],
  ["1", "A check, a build or a download failed"],
  ["2", "The request is wrong, or cannot be met"],
];

/** gpuenv(1), from the same tables as `--help`. */
export async function manualPage(): Promise<string> {
  const commands: { command: Command; examples: string[]; flags: string[] }[] = [];
  for (const name of Object.keys(commandSummaries).filter(isCommand)) {
    const { declare, examples } = await loadCommand(name);
    const command = new Command(name).description(commandSummaries[name]);
    addFlags(command, name);
    declare?.(command);
    const describe = command.createHelp().optionDescription;
    commands.push({ command, examples, flags: command.options.map((flag) => item([flag.flags, describe(flag)])) });
  }
  const common = commands.find(({ command }) => command.name() === "plan")?.flags ?? [];

  const sections = commands.flatMap(({ command, examples, flags }) => {
    const takesCommon = common.every((flag) => flags.includes(flag));
    return [
      `.SS ${roff(`gpuenv ${command.name()} ${command.usage()}`)}`,
      roff(`${command.description().replace(/^./, (first) => first.toUpperCase())}.`),
      ...(takesCommon ? ["It takes the options that choose an environment."] : []),
      ...flags.filter((flag) => !(takesCommon && common.includes(flag))),
      ...[".PP", "Examples:", ".RS", ".nf", ...examples.map(roff), ".fi", ".RE"],
    ];
  });
  return `.\\" npm run docs writes this page.
.TH GPUENV 1 "" gpuenv "User Commands"
.ad l
.nh
.SH NAME
gpuenv \\- get compute working on an AMD GPU of any age, and show that it works
.SH SYNOPSIS
\\fBgpuenv\\fR \\fIcommand\\fR [\\fIoptions\\fR]
.SH DESCRIPTION
gpuenv picks the driver stack for a card, builds a reproducible image of it, and runs test kernels or your own
programs inside. Start with \\fBgpuenv up\\fR.
.PP
Every command takes \\fB\\-\\-help\\fR, \\fB\\-\\-json\\fR to print one JSON object, and \\fB\\-C\\fR \\fIfolder\\fR
to work as if started there.
.SH OPTIONS THAT CHOOSE AN ENVIRONMENT
${common.join("\n")}
.SH COMMANDS
${sections.join("\n")}
.SH ENVIRONMENT
${variables.map(item).join("\n")}
.SH FILES
${files.map(item).join("\n")}
.SH EXIT STATUS
\\fBrun\\fR, \\fBshell\\fR and \\fBtask\\fR end with their command's status. Otherwise:
${statuses.map(item).join("\n")}
.SH SEE ALSO
The manual is in the \\fIdocs\\fR folder of the package, beginning with \\fIcommands.md\\fR.
`;
}
