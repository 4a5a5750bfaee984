import { Failure, GpuenvError, Refusal } from "../base/errors.ts";
import { ownIdentity } from "../host/own-identity.ts";
import { parseReference, type Repository } from "../oci/registry/reference.ts";
import { Registry } from "../oci/registry/registry.ts";
import { chooseCard } from "../plan/choose-card.ts";
import type { Plan } from "../plan/plan.ts";
import { LayerUploads } from "../publish/layer-uploads.ts";
import { publicationOf } from "../publish/publication.ts";
import { pushImage } from "../publish/push-image.ts";
import { firstProblem } from "../verify/grade.ts";
import type { Context } from "./context.ts";
import { buildEnvironment } from "./environment.ts";
import type { Options } from "./options.ts";
import { entriesToPublish } from "./publish-entries.ts";
import type { PublishResult } from "./results.ts";
import { shipping } from "./shipping.ts";
import { checker } from "./verify.ts";

export async function publish(context: Context, options: Options<"publish">): Promise<PublishResult> {
  const { reporter, scope, settings } = context;
  const check = checker(context, options);
  const repository = repositoryIn(options);
  const ship = await shipping(context);
  const { entries, choice } = await entriesToPublish(context, options);
  const [catalog, host] = [await context.catalog(), await context.host()];
  const registry = await Registry.open(repository, "push", { env: settings.env, scope, reporter });
  const uploads = new LayerUploads(registry, context.store(), reporter);
  const [images, failures]: [PublishResult["images"], PublishResult["failures"]] = [[], []];

  const publishOne = async (plan: Plan): Promise<void> => {
    const [profile, stack] = [plan.gpu.gfx, plan.stack.name];
    reporter.note(`${profile} on ${stack}:`);
    // The host has no say in the image, but a card of this generation does verify it.
    const { card } = chooseCard(options.gpu ?? profile, catalog, host);
    const lockRules = options.all ? { chosenByFlags: true } : {};
    const built = await buildEnvironment(context, { ...choice, lockRules }, { ...plan, card });
    const verified = await check(await ship(built));
    const { image, report } = verified;
    if (!report.ok) {
      throw new Failure("verification-failed", `verification failed, so nothing was pushed: ${firstProblem(report)}`, {
        hint: `gpuenv verify --gpu ${profile} --stack ${stack} shows more`,
      });
    }
    const pushed = await pushImage(registry, uploads, publicationOf(verified, catalog, ownIdentity(settings.env)));
    images.push({ profile, stack, ...pushed, id: image.id, evidence: report.evidence });
  };

  for (const each of entries) {
    if ("error" in each) {
      const { keys, error } = each;
      failures.push({ profile: String(keys.gpu ?? ""), stack: String(keys.stack ?? ""), error: error.toJSON() });
      continue;
    }
    await publishOne(each.plan).catch((error: unknown) => {
      if (!(error instanceof GpuenvError) || (entries.length === 1 && error instanceof Refusal)) throw error;
      failures.push({ profile: each.plan.gpu.gfx, stack: each.plan.stack.name, error: error.toJSON() });
    });
  }
  return { ok: failures.length === 0, images, failures };
}

function repositoryIn({ to, plainHttp }: Options<"publish">): Repository {
  const { repository, version } = parseReference(to);
  if (version === undefined) return { ...repository, plainHttp: plainHttp || repository.plainHttp };
  throw new Refusal("bad-repository", `--to takes a repository, and ${to} also has a tag or digest`, {
    hint: "leave that off: gpuenv tags each image itself, as in gfx803-rusticl",
  });
}
