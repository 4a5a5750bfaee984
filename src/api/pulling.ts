import { Refusal } from "../base/errors.ts";
import { recordImage } from "../build/record-image.ts";
import { hashOf } from "../lock/lock-schema.ts";
import { parseReference } from "../oci/registry/reference.ts";
import { Registry } from "../oci/registry/registry.ts";
import type { Plan } from "../plan/plan.ts";
import { bindingLock } from "../project/choose-lock.ts";
import { findPublished, pullImage } from "../publish/pull-image.ts";
import type { Context } from "./context.ts";
import { type Environment, surroundings } from "./environment.ts";
import type { Options } from "./options.ts";
import { lockRules } from "./planning.ts";
import { openServices } from "./services.ts";

/** The plan's environment from a registry. Under a lock that binds, it must be the image of that lock. */
export async function pullEnvironment(
  context: Context,
  options: Options<"up">,
  plan: Plan,
  reference: string,
): Promise<Environment> {
  const { repository, version } = parseReference(reference);
  const lock = await bindingLock(plan, await lockRules(context, options));
  const services = await openServices(context, options, "pulled");
  await services.runtime.prepare();
  const { store, reporter } = services;
  const plainHttp = options.plainHttp || repository.plainHttp;
  const registry = await Registry.open({ ...repository, plainHttp }, "pull", { ...context, env: context.settings.env });
  const published = await findPublished(registry, plan, version);
  if (lock && published.lockHash !== hashOf(lock)) {
    const message = `the image in ${registry.name} was built from another lock than the one in force here`;
    throw new Refusal("wrong-image", message, {
      hint: "publish again from this lock, name the matching image as REPOSITORY:TAG, or leave out --pull to build it here",
    });
  }
  const pulled = await pullImage(published, plan, { registry, store, reporter });
  await recordImage(store, pulled.image, { project: (await context.project())?.folder });
  return { ...pulled, ...(await surroundings(context, options, plan, services)) };
}
