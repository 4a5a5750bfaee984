import { Argument } from "commander";
import type { Options } from "../../api/index.ts";
import { optionTables } from "../../api/options.ts";
import type { Command } from "../command.ts";

type Shell = Options<"completion">["shell"];

export const command: Command<"completion"> = {
  examples: [
    "source <(gpuenv completion bash)",
    "source <(gpuenv completion zsh)",
    "gpuenv completion fish > ~/.config/fish/completions/gpuenv.fish",
  ],
  declare: (completion) =>
    completion
      .addArgument(new Argument("<shell>", "your shell").choices(optionTables.completion.shell.choices ?? []))
      .argument("[words...]", "for the script's own use: after --, the words to complete"),
  async execute(gpuenv, _flags, [shell, ...words]) {
    const json = await gpuenv.completion({ shell: shell as Shell, words: words.length > 0 ? words : undefined });
    if (!json.candidates) return { json, text: json.script.trimEnd() };
    const lines = json.candidates.map(({ word, summary }) => (summary ? `${word}\t${summary}` : word));
    return { json, text: json.files ? ":files" : lines.join("\n") };
  },
};
