import { Refusal } from "../../base/errors.ts";
import { nameOf, parseReference } from "../../oci/registry/reference.ts";
import type { KindFlags } from "../kind.ts";

/** The value of `--install-from` that means the checkout itself. */
export const ownCheckout = ".";

export function checkedWorkflowFlags(flags: KindFlags): KindFlags {
  if (flags.installFrom !== undefined) checkSource(flags.installFrom);
  return { ...flags, to: flags.to === undefined ? undefined : repositoryName(flags.to) };
}

function repositoryName(text: string): string {
  const { repository, version } = parseReference(text);
  if (version === undefined && !repository.plainHttp) return nameOf(repository);
  throw new Refusal("bad-repository", `--to takes a repository with no tag, digest or http://, and not ${text}`, {
    hint: "write it as HOST/PATH, such as ghcr.io/owner/gpuenv",
  });
}

/** npm would look anything else up in its registry, where the name is not gpuenv's. The workflow checks the same. */
function checkSource(source: string): void {
  if (/^[\w+]*https?:\/\/[^/]*@/i.test(source)) {
    throw new Refusal("bad-source", "--install-from holds a login, which would be written into the workflow", {
      hint: "give a public address, or commit the tarball that npm pack writes and give its path as ./FILE.tgz",
    });
  }
  if (source === ownCheckout || /^(https:\/\/|git\+https:\/\/|git\+ssh:\/\/|github:|\.\/)./s.test(source)) return;
  throw new Refusal("bad-source", `--install-from is ${JSON.stringify(source)}, which is not a git URL or a tarball`, {
    hint: "give git+https://HOST/PATH.git#COMMIT, github:OWNER/NAME#COMMIT, https://HOST/FILE.tgz or ./FILE.tgz",
  });
}
