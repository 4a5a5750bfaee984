import { Refusal } from "../base/errors.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { EditResult } from "./project-results.ts";

export async function add(_context: Context, _options: Options<"add">): Promise<EditResult> {
  throw new Refusal("usage", "add is not written yet");
}
