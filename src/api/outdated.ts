import { Refusal } from "../base/errors.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { OutdatedResult } from "./project-results.ts";

export async function outdated(_context: Context, _options: Options<"outdated">): Promise<OutdatedResult> {
  throw new Refusal("usage", "outdated is not written yet");
}
