import { resolve } from "node:path";
import { Readable } from "node:stream";
import { readPaste } from "../host/read-paste.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";

/** The text of `from`, which is a file, or `-` for `input` or else standard input. */
export function pastedText({ settings, scope }: Context, { from = "-", input }: Options<"detect">): Promise<string> {
  const stdin = from === "-" && input === undefined ? process.stdin : Readable.from([input ?? ""]);
  return readPaste(from === "-" ? from : resolve(settings.cwd, from), stdin, scope.signal);
}
