import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { command, sharedStore, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

// Each of these stands a command on another kind of host, in namespaces of its own, and leaves the machine as it is.
// An empty /run keeps the machine's own engines out of reach.

export const withoutUserNamespaces = [
  ...["/usr/bin/bwrap", "--unshare-user", "--disable-userns", "--dev-bind", "/", "/", "--tmpfs", "/run", "--"],
];

// A filter under which prctl(PR_SET_SECCOMP) gives EINVAL, as it does on a kernel that has no filters.
const refuseFilters = `
  my $program = pack "(SCCL)*", 0x20,0,0,0, 0x15,0,3,157, 0x20,0,0,16, 0x15,0,1,22, 6,0,0,0x50016, 6,0,0,0x7fff0000;
  my $header = pack "Sx6P", 6, $program;
  syscall(157, 38, 1, 0, 0, 0) == 0 && syscall(157, 22, 2, $header) == 0 or die $!;
  exec @ARGV`;
export const withoutSeccomp = ["perl", "-e", refuseFilters, "--"];

export const user = { name: "ada", uid: 4321, gid: 4322 };
export const renderGroup = 4323;

/** A user with subordinate IDs, and with these further groups. */
export function asUser(...groups) {
  const etc = temporaryFolder();
  const subordinate = `${user.name}:500000:65536\n`;
  const entry = `${user.name}:x:${user.uid}:${user.gid}::/nonexistent:/bin/sh\n`;
  writeFileSync(join(etc, "passwd"), readFileSync("/etc/passwd", "utf8") + entry, { mode: 0o644 });
  writeFileSync(join(etc, "subid"), subordinate, { mode: 0o644 });
  const setUp = `mount --bind "$0/passwd" /etc/passwd; mount --bind "$0/subid" /etc/subuid
    mount --bind "$0/subid" /etc/subgid; mount -t tmpfs tmpfs /run; mount --make-rshared /; exec "$@"`;
  return [
    ...["unshare", "--mount", "sh", "-ec", setUp, etc],
    ...["setpriv", `--reuid=${user.uid}`, `--regid=${user.gid}`, `--groups=${[user.gid, ...groups]}`],
  ];
}

const blank = temporaryFolder();
chmodSync(blank, 0o755);

/** As `gpuenv`, behind one of the prefixes above, and with no engine but the one that `env` names. */
export function gpuenvOn([program, ...prefix], args, options = {}) {
  const unset = { DOCKER_HOST: "", CONTAINER_HOST: undefined, XDG_RUNTIME_DIR: "" };
  return execa(program, [...prefix, process.execPath, command, ...args], {
    cwd: blank,
    reject: false,
    stdin: "ignore",
    ...options,
    env: { ...testEnvironment, GPUENV_SYSROOT: blank, GPUENV_PROFILES: blank, ...unset, ...options.env },
  });
}

/** A store that has the shared one's packages, and nothing built. */
export async function storeWithDownloads() {
  const store = temporaryFolder();
  await execa("mkdir", [join(store, "v1")]);
  const copy = (...how) => execa("cp", ["-a", ...how, join(sharedStore, "v1/downloads"), join(store, "v1")]);
  await copy("--link").catch(() => copy());
  return store;
}
