import type { BuildServices } from "../build/build-image.ts";
import { chooseRuntime } from "../runtime/choose-runtime.ts";
import { DebianClient } from "../sources/debian/debian-client.ts";
import type { Resolving } from "../sources/source.ts";
import type { Context } from "./context.ts";
import type { EnvironmentOptions } from "./options.ts";
import { requireSupportedPlatform } from "./platform.ts";

export type Services = BuildServices & Resolving;

export function resolvingWith(context: Context, options: EnvironmentOptions): Resolving {
  const debian = new DebianClient({ ...context.settings, store: context.store(), reporter: context.reporter });
  return { debian, allowExpired: options.allowExpiredIndex ?? false };
}

/** All that locking, building and running take. */
export async function openServices(context: Context, options: EnvironmentOptions): Promise<Services> {
  requireSupportedPlatform(process.platform, process.arch);
  const { reporter, settings } = context;
  const store = context.store();
  const choice = options.runtime ?? (await context.project())?.file.runtime ?? "auto";
  const runtime = chooseRuntime(choice, { store, reporter, env: settings.env });
  return { ...resolvingWith(context, options), catalog: await context.catalog(), store, reporter, runtime };
}
