import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Refusal, systemCode } from "../base/errors.ts";

const systemNames: Partial<Record<NodeJS.Platform, string>> = { darwin: "macOS", win32: "Windows" };

export function requireSupportedPlatform(platform: NodeJS.Platform, processor: string): void {
  if (platform === "linux" && processor === "x64") return;
  const where = platform === "linux" ? `a ${processor} processor` : (systemNames[platform] ?? platform);
  const message = `images cannot be built or run on ${where}: they hold Linux drivers for x86-64`;
  throw new Refusal("unsupported-platform", message, {
    hint: "use an x86-64 Linux machine for that; plan, list, lock, generate, detect --from and doctor --from work here",
  });
}

export function wslWarning(kernel: string | undefined): string | undefined {
  if (!kernel || !/microsoft/i.test(kernel)) return undefined;
  return "WSL does not give Linux the card (it has no amdgpu driver), so nothing can run on hardware here; building and the other levels work under WSL 2. Boot Linux itself to use the card";
}

/** The folder's full path. Node.js cannot name a current folder that has been deleted, or whose path is not UTF-8. */
export function absoluteFolder(folder: string): string {
  const refuse = (problem: string, hint: string): Refusal =>
    new Refusal("no-current-folder", `the current folder ${problem}`, { hint });
  try {
    const path = resolve(folder);
    if (!path.includes("\ufffd") || existsSync(path)) return path;
  } catch (error) {
    if (systemCode(error) !== "ENOENT") throw error;
    throw refuse("has been deleted", 'change to a folder that exists; if it was made again, run cd "$PWD"');
  }
  throw refuse("has a path that is not UTF-8", "rename it, or change to another folder");
}
