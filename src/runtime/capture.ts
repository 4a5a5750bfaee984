import type { RunRequest, Runtime } from "./runtime.ts";
import { TextTail } from "./text-tail.ts";

export interface CapturedRun {
  status: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

const captureLimit = 32 * 1024 * 1024;

export async function runCaptured(runtime: Runtime, request: RunRequest, timeoutMs: number): Promise<CapturedRun> {
  const [stdout, stderr] = [new TextTail(captureLimit), new TextTail(captureLimit)];
  const { ended, kill } = await runtime.start(request, { stdout, stderr });
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, timeoutMs);
  const status = await ended.finally(() => clearTimeout(timer));
  return { status, stdout: stdout.text(), stderr: stderr.text(), timedOut };
}
