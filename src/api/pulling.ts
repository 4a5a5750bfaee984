import { Refusal } from "../base/errors.ts";
import { openWorkshop } from "../cli/toolkit.ts";
import { hashOf } from "../lock/lock-schema.ts";
import { parseReference } from "../oci/registry/reference.ts";
import { Registry } from "../oci/registry/registry.ts";
import type { Plan } from "../plan/plan.ts";
import { bindingLock } from "../project/choose-lock.ts";
import { findPublished, pullImage } from "../publish/pull-image.ts";
import type { Context } from "./context.ts";
import type { Environment } from "./environment.ts";
import { lockRules } from "./planning.ts";

/** The plan's environment from a registry. Under a lock that binds, it must be the image of that lock. */
export async function pullEnvironment(
  context: Context,
  flags: unknown,
  plan: Plan,
  source: { reference: string; plainHttp: boolean },
): Promise<Environment> {
  const { repository, version } = parseReference(source.reference);
  const lock = await bindingLock(plan, await lockRules(context, flags));
  const { store, reporter, runtime } = await openWorkshop(context, flags);
  const plainHttp = source.plainHttp || repository.plainHttp;
  const registry = await Registry.open({ ...repository, plainHttp }, "pull", context.settings.env, reporter);
  const published = await findPublished(registry, plan, version);
  if (lock && published.lockHash !== hashOf(lock)) {
    throw new Refusal(
      "wrong-image",
      `the image in ${registry.name} was built from another lock than the one in force here`,
      {
        hint: "publish again from this lock, name the matching image as REPOSITORY:TAG, or leave out --pull to build it here",
      },
    );
  }
  return {
    ...(await pullImage(registry, published, plan, store, reporter)),
    plan,
    host: await context.host(),
    runtime,
  };
}
