import { spawn } from "node:child_process";
import { passedOnSignals, statusAfter } from "../base/signals.ts";
import { textOf } from "../host/system-files.ts";
import { isInForeground } from "../runtime/process-groups.ts";
import { isUnderNohup } from "./nohup.ts";

// V8 reserves 10 GB of addresses for each WebAssembly memory, and the xz decoder and the HTTP parser have one each.
// Only a flag at Node.js's start changes that. So under `ulimit -v`, gpuenv starts itself again.

const flag = "--disable-wasm-trap-handler";
/** 512 MB. Node.js 24 would still reserve 4 GB each, and leave none for its heap. */
const memoryCap = "--wasm-max-mem-pages=8192";
const ampleBytes = 64 * 2 ** 30;
const isRestarted = process.execArgv.includes(flag) && process.connected === true;

/** The process that the user started. */
export const firstProcess: number = isRestarted ? process.ppid : process.pid;

/** Runs `work` here, or leaves it to another gpuenv whose status this one ends with. */
export function withinAddressLimit(work: () => void): void {
  const limit = Number(/^Max address space\s+(\d+)/m.exec(textOf("/proc/self/limits") ?? "")?.[1]);
  if (isRestarted) process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  if (!isRestarted && limit < ampleBytes && process.allowedNodeEnvironmentFlags.has(flag)) restart();
  else work();
}

function restart(): void {
  const args = [flag, memoryCap, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, args, { stdio: ["inherit", "inherit", "inherit", "ipc"] });
  for (const name of passedOnSignals) {
    process.on(name, () => {
      // The terminal sends its keys to both.
      const isKey = (name === "SIGINT" || name === "SIGQUIT") && isInForeground();
      if (!isKey && !(name === "SIGHUP" && isUnderNohup())) child.kill(name);
    });
  }
  child.on("exit", (status, signal) => process.exit(signal ? statusAfter(signal) : status));
}
