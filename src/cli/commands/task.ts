import { printable } from "../../base/printable.ts";
import type { Command } from "../command.ts";
import { table } from "../layout.ts";
import { attendCommand } from "../signals.ts";

export const command: Command<"task"> = {
  examples: ["gpuenv task", "gpuenv task train --on emulated", "gpuenv task serve --port 9000:8080 -- --ctx-size 4096"],
  declare: (task) =>
    task
      .argument("[name]", "the task; with none, they are listed")
      .argument("[args...]", "for the task")
      .usage("[options] [NAME] [-- ARGS...]"),
  async execute(gpuenv, flags, [task, ...args]) {
    if (task !== undefined) return attendCommand(await gpuenv.start({ ...flags, task, args, stdio: "inherit" }));
    const json = await gpuenv.task(flags);
    if (!("tasks" in json)) return { json };
    const rows = json.tasks.flatMap(({ name, command }) =>
      command
        .trim()
        .split("\n")
        .map((line, index) => [index === 0 ? name : "", printable(line)]),
    );
    return { json, text: table(rows) || `${json.file} has no tasks` };
  },
};
