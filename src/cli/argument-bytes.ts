import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { Refusal } from "../base/errors.ts";
import { commandIndex } from "./start-folder.ts";

// Node.js turns each byte that is not UTF-8 into U+FFFD, which would name another file. The kernel still has the bytes.

const isSuspect = (text = ""): boolean => process.platform === "linux" && text.includes("\ufffd");

/** A word that is not UTF-8 has each byte from 0x80 as the lone surrogate U+DCxx, which a runtime turns back. */
function wordsIn(file: string): string[] {
  const words = readFileSync(file, "latin1").split("\0").slice(0, -1);
  return words.map((word) => {
    const bytes = Buffer.from(word, "latin1");
    if (isUtf8(bytes)) return bytes.toString();
    return word.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
  });
}

/** `pid` is the process that the user started. Only the command that `run` or `task` starts may hold any bytes. */
export function exactArguments(args: string[], pid: number): string[] {
  if (!args.some(isSuspect)) return args;
  const exact = wordsIn(`/proc/${pid}/cmdline`).slice(-args.length);
  const passesOn = ["run", "task"].includes(exact[commandIndex(exact)] ?? "");
  const own = passesOn && exact.includes("--") ? exact.slice(0, exact.indexOf("--")) : exact;
  const index = own.findIndex((word, at) => /[\udc80-\udcff]/u.test(word) && own[at - 1] !== "--env");
  if (index < 0) return exact;
  throw new Refusal("usage", `the argument ${args[index]} is not UTF-8`, {
    hint: "rename the file or link to it; only --env and the command after gpuenv run -- may hold other bytes",
  });
}

export function exactVariables(pid: number): NodeJS.ProcessEnv {
  if (!Object.values(process.env).some(isSuspect)) return process.env;
  return Object.fromEntries(wordsIn(`/proc/${pid}/environ`).map((entry) => entry.split(/=(.*)/s, 2)));
}
