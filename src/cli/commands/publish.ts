import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { buildEnvironment } from "../../api/environment.ts";
import { ownIdentity } from "../../api/own-identity.ts";
import { publishTargets } from "../../api/publish-targets.ts";
import { addVerifyFlags, verifyEnvironment, verifyOptions } from "../../api/verification.ts";
import { Failure, GpuenvError, Refusal } from "../../base/errors.ts";
import { parseReference, type Repository } from "../../oci/registry/reference.ts";
import { Registry } from "../../oci/registry/registry.ts";
import { chooseCard } from "../../plan/choose-card.ts";
import type { Plan } from "../../plan/plan.ts";
import { LayerUploads } from "../../publish/layer-uploads.ts";
import { publicationOf } from "../../publish/publication.ts";
import { pushImage } from "../../publish/push-image.ts";
import type { Outcome } from "../command.ts";
import { addPlainHttpFlag, environmentFlags } from "../flags.ts";
import { type Failed, type Published, publishOutcome } from "../publish-outcome.ts";

const publishFlags = environmentFlags.extend({
  to: z.string(),
  all: z.boolean().default(false),
  plainHttp: z.boolean().default(false),
});

export const examples = [
  "gpuenv publish --gpu rx580 --to ghcr.io/owner/gpuenv",
  "gpuenv publish --to ghcr.io/owner/gpuenv    # the matrix in gpuenv.yaml",
  "gpuenv publish --all --stack rusticl --to localhost:5000/gpuenv",
];

export function declare(command: Command): void {
  command
    .requiredOption("--to <repository>", "where to push, such as ghcr.io/owner/gpuenv")
    .option("--all", "every card and stack that can be verified; --gpu and --stack narrow it");
  addPlainHttpFlag(command);
  addVerifyFlags(command);
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const parsed = publishFlags.parse(flags);
  const options = verifyOptions(flags);
  const repository = repositoryIn(parsed.to, parsed.plainHttp);
  const targets = await publishTargets(context, parsed, parsed.all);
  const { reporter, settings } = context;
  const [catalog, host] = [await context.catalog(), await context.host()];
  const registry = await Registry.open(repository, "push", settings.env, reporter);
  const uploads = new LayerUploads(registry, context.store(), reporter);

  const publish = async (plan: Plan, choiceFlags: unknown): Promise<Published> => {
    reporter.note(`${plan.gpu.gfx} on ${plan.stack.name}:`);
    // The host has no say in the image, but a card of this generation does verify it.
    const { card } = chooseCard(parsed.gpu ?? plan.gpu.gfx, catalog, host);
    const built = await buildEnvironment(
      context,
      choiceFlags,
      { ...plan, card },
      parsed.all ? { chosenByFlags: true } : {},
    );
    const { report } = await verifyEnvironment(context, built, options);
    if (!report.ok) {
      const failed = report.checks.find(({ status }) => status === "fail");
      const problem = failed ? `${failed.name} (${failed.level}): ${failed.detail}` : "no check could run";
      throw new Failure("verification-failed", `verification failed, so nothing was pushed: ${problem}`, {
        hint: `gpuenv verify --gpu ${plan.gpu.gfx} --stack ${plan.stack.name} shows more`,
      });
    }
    const pushed = await pushImage(
      registry,
      uploads,
      publicationOf({ ...built, report }, catalog, ownIdentity(settings.env)),
    );
    return { profile: plan.gpu.gfx, stack: plan.stack.name, ...pushed, id: built.image.id, evidence: report.evidence };
  };

  const images: Published[] = [];
  const failures: Failed[] = [];
  for (const target of targets) {
    if ("error" in target) {
      failures.push({
        profile: String(target.entry.gpu ?? ""),
        stack: String(target.entry.stack ?? ""),
        error: target.error,
      });
      continue;
    }
    try {
      images.push(await publish(target.plan, target.flags));
    } catch (error) {
      if (!(error instanceof GpuenvError) || (targets.length === 1 && error instanceof Refusal)) throw error;
      failures.push({ profile: target.plan.gpu.gfx, stack: target.plan.stack.name, error });
    }
  }
  return publishOutcome(images, failures);
}

function repositoryIn(text: string, plainHttp: boolean): Repository {
  const { repository, version } = parseReference(text);
  if (version === undefined) return { ...repository, plainHttp: plainHttp || repository.plainHttp };
  throw new Refusal("bad-repository", `--to takes a repository, and ${text} also has a tag or digest`, {
    hint: "leave that off: gpuenv tags each image itself, as in gfx803-rusticl",
  });
}
