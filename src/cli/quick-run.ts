// A small program of its own, which the launcher tries before the whole one: see api/repeats/repeat.ts.
import { callerKey, readRepeat } from "../api/repeats/repeat.ts";
import { repeatRun } from "../api/repeats/repeat-run.ts";
import { readSettings } from "../api/settings.ts";
import { Scope } from "../base/scope.ts";
import type { Outcome } from "./command.ts";
import { progressDisplay } from "./progress-display.ts";
import { runWords } from "./run-words.ts";
import { attendCommand, onInterruption } from "./signals.ts";

/** Settles only where the whole program must take over, which also puts any failure into words. */
export async function runQuickly(): Promise<void> {
  const words = runWords(process.argv.slice(2));
  const settings = words && readSettings({ ...process.env }, process.cwd());
  const repeat = settings && readRepeat(words.flags, settings);
  if (!repeat || repeat.caller !== callerKey(settings)) return;

  // Opening a stream makes it non-blocking, which only the start of the command undoes. Piping would open it later.
  process.stdout.on("error", () => {});
  const show = progressDisplay(process.stderr);
  const scope = new Scope();
  const end = async ({ status, complaint }: Outcome): Promise<never> => {
    await scope.close();
    if (complaint) await new Promise((resolve) => process.stderr.write(complaint, resolve));
    process.exit(status);
  };
  let ending: Promise<never> | undefined;
  const stopListening = onInterruption((status) => {
    ending ??= end({ status });
  });
  const running = await scope
    .track(repeatRun(repeat, words.command, { settings, scope, onProgress: show }))
    .catch(() => {});
  if (running && !ending)
    await end(await attendCommand({ ...running, wait: () => running.ended, onCard: repeat.onCard }));
  await scope.close();
  // A signal that has come meanwhile is heard in this turn.
  await new Promise(setImmediate);
  await ending;
  stopListening();
}
