import * as z from "zod";
import { Refusal } from "../../base/errors.ts";
import { nameOf, parseReference } from "../../oci/registry/reference.ts";
import type { KindFlag } from "../kind.ts";

export const workflowFlags: KindFlag[] = [
  { syntax: "--to <repository>", description: "where the workflow pushes (default: ghcr.io/OWNER/REPOSITORY)" },
  { syntax: "--all", description: "publish every card and stack that can be verified" },
  {
    syntax: "--install-from <source>",
    description: "gpuenv's git URL or tarball, or . in gpuenv's own repository (default: the variable GPUENV_SOURCE)",
  },
];

const names = z.array(z.string()).optional();
const given = z.object({
  gpu: z.string().optional(),
  stack: z.string().optional(),
  with: names,
  need: names,
  package: names,
  force: z.boolean().default(false),
  frozen: z.boolean().default(false),
  allowExpiredIndex: z.boolean().default(false),
  all: z.boolean().default(false),
  to: z.string().optional(),
  installFrom: z.string().optional(),
});
export type WorkflowFlags = z.infer<typeof given>;

/** The value of `--install-from` that means the checkout itself. */
export const ownCheckout = ".";

export function parseWorkflowFlags(flags: unknown): WorkflowFlags {
  const parsed = given.parse(flags);
  if (parsed.installFrom !== undefined) checkSource(parsed.installFrom);
  return { ...parsed, to: parsed.to === undefined ? undefined : repositoryName(parsed.to) };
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
