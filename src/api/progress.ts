import type { Reporter } from "../base/reporter.ts";

/** A task starts, may advance by some of its `totalBytes`, and ends. Its events share one `task` object. */
export type Progress =
  | { type: "note" | "warning"; message: string }
  | { type: "start" | "end"; message: string; task: ProgressTask }
  | { type: "advance"; message: string; task: ProgressTask; bytes: number };

export interface ProgressTask {
  totalBytes?: number;
}

export function reporterFor(onProgress: (event: Progress) => void, signal: AbortSignal): Reporter {
  // What fails because it was stopped is no news.
  const tell = (event: Progress): void => void (signal.aborted || onProgress(event));
  return {
    note: (message) => tell({ type: "note", message }),
    warn: (message) => tell({ type: "warning", message }),
    start: (message, totalBytes) => {
      signal.throwIfAborted();
      const task = { totalBytes };
      tell({ type: "start", message, task });
      return {
        advance: (bytes) => tell({ type: "advance", message, task, bytes }),
        end: () => onProgress({ type: "end", message, task }),
      };
    },
  };
}
