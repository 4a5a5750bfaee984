import { spawnSync } from "node:child_process";
import { toolCommand } from "../host-tools.ts";
import { processGroups } from "../process-groups.ts";

const takeForeground = '$SIG{TTOU} = "IGNORE"; open(T, "<", "/dev/tty"); ioctl(T, 0x5410, $g = pack("i", getpgrp))';

/**
 * A shell in the sandbox takes the terminal and cannot give it back, since our process group has no number in its
 * namespace. A script that called gpuenv could then read no more. Node.js has no tcsetpgrp; Perl has ioctl.
 */
export function reclaimTerminal(tools: string): void {
  const { own, foreground } = processGroups();
  if (foreground <= 0 || foreground === own || groupExists(foreground)) return;
  const [program, ...args] = toolCommand("perl");
  spawnSync(program, [...args, "-e", takeForeground], { cwd: tools, env: {}, stdio: "ignore" });
}

function groupExists(group: number): boolean {
  try {
    return process.kill(-group, 0);
  } catch {
    return false;
  }
}
