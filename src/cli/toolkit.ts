import type { Context } from "../api/context.ts";
import { requireSupportedPlatform } from "../api/platform.ts";
import type { Workshop } from "../build/build-image.ts";
import { chooseRuntime } from "../runtime/choose-runtime.ts";
import { DebianClient } from "../sources/debian/debian-client.ts";
import { environmentFlags } from "./flags.ts";

export function debianClient(context: Context): DebianClient {
  const { mirror, snapshot, sysroot, env } = context.settings;
  return new DebianClient({ mirror, snapshot, sysroot, env, store: context.store(), reporter: context.reporter });
}

/** All that building and running take. */
export async function openWorkshop(context: Context, flags: unknown): Promise<Workshop> {
  requireSupportedPlatform(process.platform, process.arch);
  const { reporter, settings } = context;
  const store = context.store();
  const choice = environmentFlags.parse(flags).runtime ?? (await context.project())?.file.runtime ?? "auto";
  const runtime = chooseRuntime(choice, { store, reporter, env: settings.env });
  return { catalog: await context.catalog(), store, reporter, runtime, debian: debianClient(context) };
}
