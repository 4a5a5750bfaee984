import { existsSync, symlinkSync } from "node:fs";
import { release } from "node:os";
import { join, relative } from "node:path";
import { Failure } from "../../base/errors.ts";
import { isWithin } from "../../base/is-within.ts";
import { buildHostName } from "../build-command.ts";
import { becomeCommand, exitAsChild } from "../command-file.ts";
import { toolCommand } from "../host-tools.ts";
import { callFilter, type SkippedCalls, syncCalls } from "../local/call-filter.ts";
import type { Isolation, Launching } from "../local/isolation.ts";
import { type Launcher, passGate, stderrFd } from "../local/start-process.ts";
import { writableRoot } from "../local/writable-root.ts";
import { buildInputsPath, type Mount } from "../runtime.ts";
import { railArguments, setUpRails, untranslatedCalls } from "./guard-rails.ts";
import { makeDeviceFolder, makeSkeleton, systemMounts } from "./skeleton.ts";

/** Rewrites the paths in a command's system calls through ptrace. It needs no namespaces, and confines nothing. */
export const proot: Isolation = {
  name: "proot",
  needs: [{ name: "ptrace", number: 101, argument: 0 }],
  forbidden: (complaint) =>
    new Failure("proot-forbidden", `this host forbids the tracing that proot needs (${complaint})`, {
      hint: "use another --runtime, or allow it with sudo sysctl -w kernel.yama.ptrace_scope=1",
    }),
  killSignal: "SIGQUIT",
  findCommand: ({ inner }) => ({ pid: inner, group: inner }),
  explain: (complaint) =>
    new Failure("proot-failed", `proot did not start: ${complaint}`, {
      hint: "check the paths that are mounted, or try another --runtime",
    }),

  forRun: ({ root, request, around, keepTerminal }, launching) => {
    warnOfWritable(request.mounts, launching.services);
    const skeleton = launching.services.store.scratchFolder();
    const devices = around.devices.map(({ hostPath, path }) => ({ source: hostPath, target: path, readOnly: false }));
    const mounts = makeSkeleton(skeleton, root, [...around.mounts, ...devices]);
    return launcher({ root: skeleton, mounts, options: ["-w", around.workingFolder], keepTerminal }, launching);
  },

  forBuild: async (step, command, launching) => {
    const root = await writableRoot(step, launching.services.store);
    const devices = launching.services.store.scratchPath();
    makeDeviceFolder(devices);
    const mounts = [
      { source: devices, target: "/dev", readOnly: false },
      ...systemMounts.filter(({ source }) => existsSync(source)),
      { source: step.inputs, target: buildInputsPath, readOnly: true },
    ];
    // All that uname gives, and no change to the processor's capabilities.
    const names = ["", "Linux", buildHostName, release(), "#1", "x86_64", "(none)", "-1", ""].join("\\");
    return launcher({ root, mounts, options: ["-w", "/", "-k", names], command, skipped: syncCalls }, launching);
  },
};

/** What is writable by one path is so by every other. */
function warnOfWritable(mounts: Mount[], { store, reporter }: Launching["services"]): void {
  for (const { source } of mounts.filter(({ source, readOnly }) => readOnly && !isWithin(source, store.root))) {
    const outer = mounts.find((other) => !other.readOnly && isWithin(source, other.source));
    if (outer) reporter.warn(`proot cannot keep ${source} read-only, since ${outer.source} is writable`);
  }
}

interface Session {
  root: string;
  mounts: Mount[];
  options: string[];
  command?: string[];
  keepTerminal?: boolean;
  skipped?: SkippedCalls;
}

async function launcher(session: Session, { services, tools }: Launching): Promise<Launcher> {
  const { root, mounts, options, command = [], keepTerminal, skipped } = session;
  const kit = await services.tools.folder("proot");
  const scratch = services.store.scratchFolder();
  // proot ends a source's path at its first colon, so it gets a link to it.
  const bindings = mounts.flatMap(({ source, target }, index) => {
    const link = join(scratch, String(index));
    symlinkSync(source, link);
    return ["-b", `${relative(tools, link)}:${target}!`];
  });
  const writable = [
    ...[root, scratch, ...mounts.filter(({ readOnly }) => !readOnly).map(({ source }) => source)],
    // A command may open its own outputs again, as /dev/stdout.
    ...[0, 1, stderrFd].map((fd) => `/proc/self/fd/${fd}`),
  ];
  // proot gives no status for a command that a signal has ended, so the command is the second process.
  const init = `if (my $child = fork // die "fork: $!\\n") { waitpid $child, 0; ${exitAsChild} }`;
  const inside = `${init} ${keepTerminal ? "" : "setpgrp;"} ${passGate}${becomeCommand}`;
  return {
    setUp: setUpRails,
    command: [
      ...railArguments(callFilter({ ...untranslatedCalls, ...skipped }), writable),
      ...toolCommand("proot", relative(tools, kit)),
      ...["--kill-on-exit", "-r", root, ...bindings, ...options],
      ...["/usr/bin/perl", "-e", inside, "--", ...command],
    ],
    // With its seccomp shortcut, proot 5.4 dies of SIGBUS on current kernels.
    env: { PROOT_NO_SECCOMP: "1", PROOT_TMP_DIR: scratch, PROOT_IGNORE_MISSING_BINDINGS: "1" },
  };
}
