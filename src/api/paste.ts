import { resolve } from "node:path";
import { Readable } from "node:stream";
import { LogSieve } from "../host/log-sieve.ts";
import { readPaste } from "../host/read-paste.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";

/** The text of `from`, which is a file, or `-` for `input` or else standard input. */
export async function pastedText(context: Context, { from = "-", input }: Options<"detect">): Promise<string> {
  const { settings, scope, reporter } = context;
  const stdin = from === "-" && input === undefined ? process.stdin : Readable.from([input ?? ""]);
  const sieve = new LogSieve();
  const text = await readPaste(from === "-" ? from : resolve(settings.cwd, from), stdin, scope.signal, { sieve });
  if (sieve.hasOverflowed)
    reporter.warn("the text has too many different errors to read them all; give the part around the failure");
  return text;
}
