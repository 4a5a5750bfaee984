/** The parts of `run FLAGS -- COMMAND`, where that is what the arguments are. */
export function runWords(args: string[]): { flags: string[]; command: string[] } | undefined {
  const end = args.indexOf("--");
  // Bytes that are not UTF-8 need the whole program, and so does one that has been started again with other limits.
  const isPlain = !process.connected && ![...args, ...Object.values(process.env)].join().includes("\ufffd");
  if (args[0] !== "run" || end < 0 || end === args.length - 1 || !isPlain) return undefined;
  return { flags: args.slice(1, end), command: args.slice(end + 1) };
}
