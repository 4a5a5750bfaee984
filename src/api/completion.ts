import type { Context } from "./context.ts";
import type { Options } from "./options.ts";

export async function completion(_context: Context, _options: Options<"completion">): Promise<{ script: string }> {
  throw new Error("not written yet");
}
