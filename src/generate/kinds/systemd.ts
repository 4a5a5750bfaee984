import { basename } from "node:path";
import { Refusal } from "../../base/errors.ts";
import { listOf, shellWord } from "../../base/wording.ts";
import { findTask, taskExample, withTasks } from "../../project/tasks.ts";
import { type Escape, plainText } from "../escapes.ts";
import type { Generated, KindInput } from "../kind.ts";
import { renderTemplate } from "../render-template.ts";

/** One quoted word of a unit, in which systemd finds no specifier. */
function unitWord(value: unknown): string {
  const hex = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const text = plainText(value).replace(/["\\]/g, "\\$&").replaceAll("%", "%%");
  return /^[\w/=:,.@+-]+$/.test(text) ? text : `"${text.replace(/[^ -~\P{ASCII}]/gu, hex)}"`;
}

const unitEscapes: Record<string, Escape> = {
  unitWord,
  /** A command line also expands variables. */
  argument: (value) => unitWord(value).replaceAll("$", () => "$$"),
};

export async function generate(input: KindInput): Promise<Generated> {
  const project = withTasks(await input.project());
  const task = findTask(project, input.flags.task ?? onlyTask(Object.keys(project.tasks)));
  // Refuses a card, a stack or an app that the service could never have.
  await input.plan();
  const { program, flags, variables } = await input.standingCall();
  const [title, taskName] = [basename(project.folder), task.name].map((name) =>
    name.replace(/[^\w.-]+/g, "_").slice(0, 80),
  );
  const unit = `gpuenv-${title}-${taskName}`;
  const view = {
    title: title?.replace(/^\W/, "_"),
    task: task.name,
    variables: Object.entries(variables).map(([name, value]) => `${name}=${value}`),
    program: program[0],
    arguments: [...program.slice(1), "-C", project.folder, "task", task.name, ...flags],
  };
  const path = `${unit}.service`;
  const isFound = input.folder.endsWith("/systemd/user");
  return {
    instance: unit,
    files: [{ path, bytes: await renderTemplate("systemd/task.service", view, unitEscapes) }],
    nextSteps: [
      "systemctl --user daemon-reload",
      `systemctl --user enable --now ${isFound ? unit : shellWord(`${input.folder}/${path}`)}`,
      `journalctl --user --follow --unit ${unit} shows its output`,
      "loginctl enable-linger keeps it running while you are logged out",
    ],
  };
}

function onlyTask(names: string[]): string {
  const [first] = names;
  if (first !== undefined && names.length === 1) return first;
  throw new Refusal("usage", `a service runs one task, and the project has ${names.length || "none"}`, {
    hint: first ? `name one with --task: ${listOf(names, "or")}` : `add a line such as ${taskExample}`,
  });
}
