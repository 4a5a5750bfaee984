import * as z from "zod";
import { Refusal } from "../base/errors.ts";

/** GPUENV_STALL_SECONDS: how long a server may be silent. */
export function stallSecondsOf(text = "30"): number {
  const { data } = z.coerce.number().min(0.001).max(86_400).safeParse(text);
  if (data) return data;
  const message = `GPUENV_STALL_SECONDS is ${JSON.stringify(text)}, which is not a number of seconds`;
  throw new Refusal("bad-setting", message, { hint: "set it to a number above 0 and up to 86400, or unset it" });
}
