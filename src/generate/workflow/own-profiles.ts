import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { catalogFilesIn } from "../../catalog/profile-files.ts";
import type { KindInput } from "../kind.ts";

/** Where the runner finds the profiles that the workflow was planned with, or else a warning that it will not. */
export async function ownProfiles(input: KindInput): Promise<{ path?: string; warnings: string[] }> {
  const { profilesFolder, folder } = input;
  if (!profilesFolder || catalogFilesIn(profilesFolder).length === 0) return { warnings: [] };
  const root =
    /^(.*)\/\.github\/workflows$/.exec(folder)?.[1] ?? (await input.project())?.folder ?? checkoutOf(profilesFolder);
  const path = root && existsSync(root) ? relative(realpathSync(root), realpathSync(profilesFolder)) : "..";
  if (/^\.\.(\/|$)/.test(path)) {
    const ways =
      "if it needs them, move them into the repository, name that folder in GPUENV_PROFILES and generate again";
    return { warnings: [`the workflow will not have your profiles in ${profilesFolder}; ${ways}`] };
  }
  return { path: path || ".", warnings: [] };
}

function checkoutOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
}
