import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { ConfigResult } from "./results.ts";

export async function config(_context: Context, _options: Options<"config">): Promise<ConfigResult> {
  throw new Error("not written yet");
}
