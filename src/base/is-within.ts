import { join } from "node:path";

/** Whether the path is the folder or lies below it, going by their text alone. */
export function isWithin(path: string, folder: string): boolean {
  return join(path, "/").startsWith(join(folder, "/"));
}
