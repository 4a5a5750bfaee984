import type { MultiBar, SingleBar } from "cli-progress";
import type { Progress } from "../api/index.ts";
import { printable } from "../base/printable.ts";
import { formatBytes } from "../base/wording.ts";
import { paint } from "./layout.ts";

/** Progress bars on a terminal, plain lines in a log. */
export function progressDisplay(stream: NodeJS.WriteStream): (event: Progress) => void {
  let bars: MultiBar | undefined;
  const running = new Map<object, { bar: SingleBar; started: number }>();

  const print = (message: string): void => {
    if (!bars) return void stream.write(`${message}\n`);
    bars.log(`${message}\n`);
    bars.update();
  };

  return (event) => {
    const message = printable(event.message);
    if (!("task" in event))
      return print(event.type === "warning" ? `${paint("warning:", "yellow", stream)} ${message}` : message);
    const { task } = event;
    const shown = running.get(task);
    if (event.type === "advance") return shown?.bar.increment(event.bytes);
    const title = task.totalBytes ? `${message}, ${formatBytes(task.totalBytes)}` : message;
    if (event.type === "start") {
      if (!stream.isTTY) return print(title);
      bars ??= createBars(stream);
      const format = `{title} ${task.totalBytes ? "{bar} {percentage}% " : ""}{duration}s`;
      running.set(task, { bar: bars.create(task.totalBytes || 1, 0, { title }, { format }), started: Date.now() });
    } else if (shown) {
      running.delete(task);
      bars?.remove(shown.bar);
      print(`${title} (${((Date.now() - shown.started) / 1000).toFixed(1)} s)`);
      if (running.size > 0) return;
      bars?.stop();
      bars = undefined;
    }
  };
}

function createBars(stream: NodeJS.WriteStream): MultiBar {
  // Loaded late, since most commands never draw one. The bundle supplies `require`.
  const library: typeof import("cli-progress") = require("cli-progress");
  const options = { stream, barsize: 24, fps: 5, clearOnComplete: true, forceRedraw: true, linewrap: true };
  return new library.MultiBar(options, library.Presets.shades_classic);
}
