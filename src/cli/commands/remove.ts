import type { Command } from "../command.ts";
import { editText } from "../edit-text.ts";

export const command: Command<"remove"> = {
  examples: ["gpuenv remove darktable pip:numpy"],
  flagHint: "names need no flag, as in gpuenv remove darktable git pip:numpy",
  declare: (remove) => remove.argument("<names...>", "apps, Debian packages, deb:PACKAGE, or pip:NAME"),
  async execute(gpuenv, flags, names) {
    const json = await gpuenv.remove({ ...flags, names });
    return { json, text: editText(json) };
  },
};
