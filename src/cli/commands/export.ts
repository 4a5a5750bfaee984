import { printable } from "../../base/printable.ts";
import type { Command } from "../command.ts";
import { table } from "../layout.ts";

export const command: Command<"export"> = {
  examples: [
    "gpuenv export darktable --volume ~/Pictures",
    "gpuenv export llama-cli --with llama.cpp --out ~/bin",
    "gpuenv export darktable --remove",
  ],
  declare: (exporting) => exporting.argument("<name>", "a task of gpuenv.yaml, or a program in the environment"),
  async execute(gpuenv, flags, [name = ""]) {
    const json = await gpuenv.export({ ...flags, name });
    const rows = json.files.map(({ kind, path }) => [kind.replace("-", " "), printable(path)]);
    return { json, text: `${json.removed ? "removed" : `exported the ${json.runs}`} ${name}:\n${table(rows, "  ")}` };
  },
};
