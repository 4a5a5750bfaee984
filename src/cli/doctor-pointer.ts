import { open } from "../api/index.ts";
import type { Options } from "../api/options.ts";
import { statusAfter } from "../base/signals.ts";

// The command was not there, or somebody stopped it. A crash, such as SIGABRT after a memory fault, may be the card's.
const stopped = (["SIGHUP", "SIGINT", "SIGQUIT", "SIGKILL", "SIGPIPE", "SIGTERM"] as const).map(statusAfter);
const notTheCards = [0, 126, 127, ...stopped];

/** A line for standard error after a `run` that has failed on the card. */
export async function doctorPointer(status: number, flags: Partial<Options<"start">>): Promise<string> {
  if (notTheCards.includes(status) || (flags.on ?? "hardware") !== "hardware") return "";
  const { gpu, stack, need, force } = flags;
  const quiet = await open();
  const plan = await quiet.plan({ gpu, stack, need, force, with: flags.with }).catch(() => undefined);
  return plan?.slot ? "hint:  if the card is at fault, see why: gpuenv run … 2>&1 | gpuenv doctor --from -\n" : "";
}
