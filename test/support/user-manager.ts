import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished, vi } from "vitest";
import { temporaryFolder } from "./gpuenv.ts";

// It sees a /run and a control group of its own, so it neither needs nor meets a systemd of the machine's.
const start = `echo $$ >"$1/cgroup.procs"
exec unshare --cgroup --mount sh -ec '
  mount -t tmpfs none /run && mkdir -p /run/systemd/system
  mount -t tmpfs none /sys/fs/cgroup && mount -t cgroup2 none /sys/fs/cgroup
  exec /lib/systemd/systemd --user'`;

/** A real systemd for one test, which takes root. `config` stands for ~/.config. */
export async function startUserManager(config, variables = {}) {
  const [, groups] = /^\S+ (\S+) cgroup2 /m.exec(readFileSync("/proc/mounts", "utf8"));
  const own = /^0::(.*)/m.exec(readFileSync("/proc/self/cgroup", "utf8"))[1];
  const group = mkdtempSync(join(groups, own, "gpuenv-test-"));
  const env = { ...variables, HOME: temporaryFolder(), XDG_CONFIG_HOME: config, XDG_RUNTIME_DIR: temporaryFolder() };
  mkdirSync(join(config, "systemd/user"), { recursive: true });
  const manager = execa("sh", ["-ec", start, "sh", group], {
    env: { ...env, PATH: "/usr/sbin:/usr/bin" },
    extendEnv: false,
    reject: false,
    stdio: "ignore",
    forceKillAfterDelay: false,
  });
  onTestFinished(async () => {
    manager.kill();
    await manager;
    await vi.waitFor(() => removeGroup(group), 10_000);
  });
  const systemctl = async (...args) => (await execa("systemctl", ["--user", ...args], { env })).stdout;
  await vi.waitFor(() => systemctl("start", "default.target"), { timeout: 30_000, interval: 200 });
  return systemctl;
}

function removeGroup(group) {
  for (const entry of readdirSync(group, { withFileTypes: true }))
    if (entry.isDirectory()) removeGroup(join(group, entry.name));
  rmdirSync(group);
}
