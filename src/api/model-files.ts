import { closeSync, constants, openSync, readSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf, Refusal, systemCode } from "../base/errors.ts";
import type { Model } from "../verify/model-speed.ts";

const folderInside = "/mnt/model";
const partSuffix = /-\d{5}-of-(\d{5})\.gguf$/;
const problems: Record<string, string> = { ENOENT: "does not exist", EISDIR: "is a folder", EACCES: "may not be read" };

/** A GGUF file, or every part of a split one. Links are followed, since a model hub's cache is made of them. */
export function modelFiles(typed: string, cwd: string): Model {
  const path = resolve(cwd, typed);
  const [, total] = partSuffix.exec(path) ?? [];
  const partName = (index: number): string =>
    basename(path).replace(partSuffix, `-${String(index + 1).padStart(5, "0")}-of-${total}.gguf`);
  const names = Array.from({ length: Number(total) || 1 }, (_, index) => partName(index));
  const mounts = names.map((name) => ({
    source: checkedFile(join(dirname(path), name)),
    target: join(folderInside, name),
    readOnly: true,
  }));
  return { mounts, path: join(folderInside, partName(0)) };
}

function checkedFile(path: string): string {
  const refuse = (problem: string, hint = "give the path of a .gguf file, as llama.cpp takes it"): Refusal =>
    new Refusal("bad-model", `--model: ${path} ${problem}`, { hint });
  let start: string;
  try {
    start = startOf(path);
  } catch (error) {
    throw refuse(problems[systemCode(error) ?? ""] ?? `cannot be read: ${messageOf(error)}`);
  }
  if (start.startsWith("GGUF")) return realpathSync(path);
  if (start.startsWith("version https://git-lfs")) throw refuse("is only Git's pointer to a model", "run git lfs pull");
  throw refuse("is not a GGUF file");
}

function startOf(path: string): string {
  // A named pipe must not hold the command up.
  const [file, bytes] = [openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), Buffer.alloc(32)];
  try {
    return bytes.toString("latin1", 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}
