import type { MultiBar } from "cli-progress";
import type { Reporter, Task } from "../base/reporter.ts";
import { formatBytes } from "../base/wording.ts";
import { paint } from "./layout.ts";

/** Progress bars on a terminal, plain lines in a log. */
export function terminalReporter(stream: NodeJS.WriteStream, colour: boolean): Reporter {
  let bars: MultiBar | undefined;
  let running = 0;

  const note = (message: string): void => {
    if (!bars) return void stream.write(`${message}\n`);
    bars.log(`${message}\n`);
    bars.update();
  };

  const startBar = (title: string, totalBytes: number | undefined): Task => {
    bars ??= createBars(stream);
    const progress = totalBytes ? "{bar} {percentage}% " : "";
    const bar = bars.create(totalBytes || 1, 0, { title }, { format: `{title} ${progress}{duration}s` });
    const started = Date.now();
    let ended = false;
    running++;
    return {
      advance: (amount) => bar.increment(amount),
      end: () => {
        if (ended) return;
        ended = true;
        bars?.remove(bar);
        note(`${title} (${((Date.now() - started) / 1000).toFixed(1)} s)`);
        if (--running > 0) return;
        bars?.stop();
        bars = undefined;
      },
    };
  };

  return {
    note,
    warn: (message) => note(`${paint("warning:", "yellow", colour && stream.isTTY)} ${message}`),
    start: (subject, totalBytes) => {
      const title = totalBytes ? `${subject}, ${formatBytes(totalBytes)}` : subject;
      if (stream.isTTY) return startBar(title, totalBytes);
      note(title);
      return { advance: () => {}, end: () => {} };
    },
  };
}

function createBars(stream: NodeJS.WriteStream): MultiBar {
  // Loaded late, since most commands never draw one. The bundle supplies `require`.
  const library: typeof import("cli-progress") = require("cli-progress");
  const options = { stream, barsize: 24, fps: 5, clearOnComplete: true, forceRedraw: true, linewrap: true };
  return new library.MultiBar(options, library.Presets.shades_classic);
}
