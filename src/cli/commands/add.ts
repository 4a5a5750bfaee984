import type { Command } from "../command.ts";
import { editText } from "../edit-text.ts";

export const command: Command<"add"> = {
  examples: [
    "gpuenv add darktable git",
    "gpuenv add pip:numpy 'pip:tinygrad>=0.11'",
    "gpuenv add --from requirements.txt",
    "gpuenv add --from pyproject.toml --extra dev",
  ],
  flagHint: "names and files need no flag, as in gpuenv add darktable git pip:numpy requirements.txt",
  declare: (add) => add.argument("[names...]", "apps, Debian packages, deb:PACKAGE, or pip:REQUIREMENT"),
  async execute(gpuenv, flags, names) {
    const json = await gpuenv.add({ ...flags, names });
    return { json, text: editText(json) };
  },
};
