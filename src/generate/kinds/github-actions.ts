import { basename } from "node:path";
import { projectFileName } from "../../project/project.ts";
import type { Generated, KindInput } from "../kind.ts";
import { renderTemplate } from "../render-template.ts";
import { ownProfiles } from "../workflow/own-profiles.ts";
import { publishingOf } from "../workflow/publishing.ts";
import { checkedWorkflowFlags, ownCheckout } from "../workflow/workflow-flags.ts";
import { workflowEscapes } from "../workflow/workflow-syntax.ts";

export async function generate(input: KindInput): Promise<Generated> {
  const given = checkedWorkflowFlags(input.flags);
  const publishing = await publishingOf(input, given);
  const fromCheckout = given.installFrom === ownCheckout;
  const onGhcr = given.to?.startsWith("ghcr.io/") ?? true;
  // With --all the images come from gpuenv's own locks, which only gpuenv's repository can refresh.
  const refreshesShipped = Boolean(given.all) && fromCheckout;
  const profiles = await ownProfiles(input);
  const view = {
    profiles: profiles.path && `./${profiles.path}`,
    ...publishing,
    projectFile: basename((await input.project())?.path ?? projectFileName),
    repository: given.to,
    onGhcr,
    fromCheckout,
    source: given.installFrom,
    frozen: given.frozen || publishing.locked,
    refreshes: !given.all || refreshesShipped,
    refreshesShipped,
  };
  const install = await renderTemplate("github-actions/install-steps.yml", view, workflowEscapes);
  // Every job begins with these steps, which are escaped already.
  const escapes = { ...workflowEscapes, steps: () => install.trim() };
  const isFound = /(^|\/)\.github\/workflows\/*$/.test(input.out);
  return {
    files: [{ path: "gpuenv.yml", bytes: await renderTemplate("github-actions/gpuenv.yml", view, escapes) }],
    warnings: [
      ...profiles.warnings,
      ...(view.refreshes ? [] : ["--all builds from the locks that come with gpuenv, so there is no weekly refresh"]),
    ],
    nextSteps: [
      ...(isFound ? [] : ["GitHub looks for gpuenv.yml in the repository's .github/workflows folder"]),
      ...(given.installFrom ? [] : ["set the repository variable GPUENV_SOURCE to gpuenv's git URL or tarball"]),
      ...(onGhcr ? [] : ["set the secrets GPUENV_REGISTRY_USERNAME and GPUENV_REGISTRY_PASSWORD"]),
      ...(view.refreshes ? ["in the repository's settings, allow GitHub Actions to create pull requests"] : []),
      "commit the folder and push",
    ],
  };
}
