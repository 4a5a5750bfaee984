import { Argument } from "commander";
import type { Options } from "../../api/index.ts";
import { optionTables } from "../../api/options.ts";
import type { Command } from "../command.ts";
import { table } from "../layout.ts";

const keys = [
  ["mirror", "the Debian mirror; --mirror and GPUENV_MIRROR win over it"],
  ["runtime", "what builds and runs images; --runtime and a project's own key win over it"],
  ["volume", "mounts for every command, each as --volume takes it"],
  ["env", "variables for every command; env.NAME is one of them"],
  ["dotfiles", "files and folders of your home to show, read-only, in each environment's"],
  ["safeFolders", "projects to use although another user owns them"],
];

export const command: Command<"config"> = {
  examples: [
    "gpuenv config set mirror https://mirror.example.org/debian",
    "gpuenv config set runtime podman",
    "gpuenv config set volume ~/models:/models:ro",
    "gpuenv config set env.EDITOR vim",
    "gpuenv config set dotfiles .gitconfig .bashrc",
    "gpuenv config get",
    "gpuenv config unset mirror",
  ],
  declare: (config) =>
    config
      .addArgument(new Argument("<action>", "what to do").choices(optionTables.config.action.choices ?? []))
      .argument("[key]", "the setting; with none, get shows all that are set")
      .argument("[value...]", "for set")
      .addHelpText("after", `\nKeys:\n${table(keys, "  ")}`),
  async execute(gpuenv, _flags, [action, key, ...value]) {
    const json = await gpuenv.config({ action: action as Options<"config">["action"], key, value });
    const settings = Object.entries(json.settings).map(([name, held]) => ({ name, values: wordsOf(held) }));
    const lines = settings.map(({ name, values }) => `${name}: ${values.join(", ") || "not set"}`);
    if (action !== "get") return { json, text: `${lines.join("\n")}, in ${json.file}` };
    if (key === undefined) return { json, text: lines.join("\n") || `nothing is set in ${json.file}` };
    // The value alone, for scripts.
    return { json, text: settings.flatMap(({ values }) => values).join("\n") };
  },
};

function wordsOf(held: unknown): unknown[] {
  if (typeof held !== "object" || held === null || Array.isArray(held)) return [held ?? []].flat();
  return Object.entries(held).map(([name, value]) => `${name}=${value ?? ""}`);
}
