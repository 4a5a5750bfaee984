import { Refusal } from "../base/errors.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
export interface BenchResult {
  ok: boolean;
}

export async function bench(_context: Context, _options: Options<"bench">): Promise<BenchResult> {
  throw new Refusal("usage", "bench is not written yet");
}
