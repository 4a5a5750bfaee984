import { Refusal } from "../base/errors.ts";
import { nearNames } from "../base/near-names.ts";
import { listOf } from "../base/wording.ts";
import { type Project, projectFileName } from "./project.ts";

export interface Task {
  name: string;
  script: string;
  project: Project;
}

export const taskExample = "tasks: { train: python3 train.py }";

export function withTasks(project: Project | undefined): Project {
  if (project) return project;
  throw new Refusal("no-project", `tasks are kept in ${projectFileName}, and there is none here or above`, {
    hint: `run gpuenv init and add a line such as ${taskExample}, or name a project's folder with -C`,
  });
}

/** Only the exact name counts, since a task is code that somebody else may have written. */
export function findTask(found: Project | undefined, name: string): Task {
  const project = withTasks(found);
  const script = Object.hasOwn(project.tasks, name) ? project.tasks[name] : undefined;
  if (script !== undefined) return { name, script, project };
  const names = Object.keys(project.tasks);
  const near = nearNames(name, names);
  const others = names.length > 0 ? `choose from ${listOf(names, "and")}` : `add a line such as ${taskExample}`;
  throw new Refusal("unknown-task", `${project.path} has no task named ${JSON.stringify(name)}`, {
    hint: near.length > 0 ? `did you mean ${listOf(near, "or")}?` : others,
  });
}

/** Comments, escaped characters and quotes, so that the `$1` of `awk '{print $1}'` is not taken for the shell's. */
const shellPieces = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?<=^|\s)#[^\n]*/gs;

/** The script, with its arguments after its last word unless it places them itself. */
export function scriptTaking({ name, script }: Task, args: string[]): string {
  if (args.length === 0) return script;
  const code = script.replace(shellPieces, (piece) => {
    if (piece.startsWith('"')) return piece.replace(/\\./gs, "__");
    return (piece.startsWith("#") ? " " : "_").repeat(piece.length);
  });
  if (/\$\{?[@*1-9]/.test(code)) return script;
  const end = code.trimEnd().length;
  const unquoted = code.slice(0, end).replace(/"[^"]*"/g, "_");
  if (/[;&]$|(^|[;\n])\s*(done|fi|esac|\}|\))$|(?<!<)<<-?\s*[A-Za-z_]/.test(unquoted)) {
    throw new Refusal("usage", `the task ${name} does not end in a plain command, so its arguments have no place`, {
      hint: `write "$@" in the task where they belong`,
    });
  }
  return `${script.slice(0, end)} "$@"`;
}
