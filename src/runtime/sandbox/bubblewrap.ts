import { Failure } from "../../base/errors.ts";
import { becomeCommand } from "../command-file.ts";
import { toolCommand } from "../host-tools.ts";
import { callFilter, syncCalls } from "../local/call-filter.ts";
import type { Isolation } from "../local/isolation.ts";
import { extraFds, type Launcher, passGate } from "../local/start-process.ts";
import { writableRoot } from "../local/writable-root.ts";
import { findCommand } from "./find-command.ts";
import { SandboxForbidden } from "./forbidden.ts";
import { mountOverlay, prepareOverlay } from "./overlay.ts";
import { buildOptions, runOptions } from "./sandbox-options.ts";

const [newUserNamespace, newMountNamespace] = [0x10000000, 0x20000];

/** Namespaces, made by bubblewrap: no daemon, no root, nothing to install. */
export const bubblewrap: Isolation = {
  name: "sandbox",
  // Ubuntu's AppArmor rule allows the first, and takes away the capability that the second needs.
  needs: [newUserNamespace, newMountNamespace].map((argument) => ({ name: "unshare", number: 272, argument })),
  forbidden: (complaint) => new SandboxForbidden(complaint),
  killSignal: "SIGKILL",
  findCommand: ({ outer }) => findCommand(outer),
  explain,
  forRun: async ({ root, request, around, caller }) => launcher(runOptions(root, request, around, caller), []),
  forBuild: async (step, command, { services, refused }) => {
    const filter = refused.includes("seccomp") ? undefined : callFilter(syncCalls);
    const inRoot = (root: string): Launcher => launcher(buildOptions({ ...step, root }), command, filter);
    if (!step.isShared || refused.includes("overlay")) return inRoot(await writableRoot(step, services.store));
    const overlay = prepareOverlay(step);
    const inOverlay = inRoot(`${overlay}/root`);
    return { ...inOverlay, setUp: mountOverlay, command: [overlay, ...inOverlay.command] };
  },
};

function launcher(options: string[], command: string[], filter?: Buffer): Launcher {
  const [optionsFd, filterFd] = extraFds;
  return {
    command: [
      ...toolCommand("bwrap"),
      ...["--die-with-parent", "--args", String(optionsFd)],
      ...(filter ? ["--seccomp", String(filterFd)] : []),
      ...["--", "/usr/bin/perl", "-e", `${passGate}${becomeCommand}`, "--", ...command],
    ],
    extraInputs: [`${options.join("\0")}\0`, filter],
  };
}

const forbiddenComplaint =
  /new namespace|namespace failed|user namespace|[ug]id map|setgroups|RTM_NEW|mount proc|make \/ slave|pivot_root/;

function explain(complaint: string, tools: string): Failure {
  if (forbiddenComplaint.test(complaint)) return new SandboxForbidden(complaint.split(/[\n,.]/)[0] ?? complaint);
  return new Failure("sandbox-failed", `the sandbox did not start: ${complaint}`, {
    hint: complaint.startsWith("bwrap:")
      ? "check the paths that are mounted, or try another --runtime"
      : `${tools} must be whole and on a file system that may run programs (not noexec); GPUENV_HOME moves the store`,
  });
}
