import { Refusal } from "../base/errors.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { EditResult } from "./project-results.ts";

export async function remove(_context: Context, _options: Options<"remove">): Promise<EditResult> {
  throw new Refusal("usage", "remove is not written yet");
}
