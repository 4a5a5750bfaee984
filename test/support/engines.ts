import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Docker from "dockerode";
import { execa } from "execa";

// Private engines, each with its own socket and data folder, so that any number can run at once. They need root.
// Containers can use the host's network or none; `docker build` needs `--network=host`.
//
//   const docker = await startDocker();
//   await gpuenv(["run", "--runtime", "docker", "--", "true"], { env: docker.env });
//   await docker.cli(["images"]);
//   await docker.stop();

export async function startDocker() {
  const folder = engineFolder();
  const socket = join(folder, "docker.sock");
  writeFileSync(join(folder, "daemon.json"), JSON.stringify({ "deprecated-key-path": join(folder, "key.json") }));
  const args = [
    ...[`--host=unix://${socket}`, `--config-file=${folder}/daemon.json`, `--pidfile=${folder}/pid`],
    ...[`--data-root=${folder}/data`, `--exec-root=${folder}/run`, "--shutdown-timeout=1"],
    ...["--bridge=none", "--iptables=false", "--ip6tables=false", "--ip-forward=false", "--ip-masq=false"],
  ];
  const env = { DOCKER_HOST: `unix://${socket}`, DOCKER_BUILDKIT: "0" };
  return serve({ name: "docker", folder, socket, env, daemon: ["dockerd", ...args] });
}

export async function startPodman() {
  const folder = engineFolder();
  const socket = join(folder, "podman.sock");
  const programEnv = configurePodman(folder);
  const daemon = ["podman", "system", "service", "--time=0", `unix://${socket}`];
  const env = { CONTAINER_HOST: `unix://${socket}` };
  return serve({ name: "podman", folder, socket, env, daemon, programEnv });
}

export const startEngine = (name) => (name === "docker" ? startDocker() : startPodman());

/** The variables with which the podman program keeps everything in `folder`. Unlike crun, runc works with any cgroup layout. */
export function configurePodman(folder) {
  const containers = `
    [containers]
    default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
    netns = "host"
    [network]
    network_config_dir = "${folder}/networks"
    [engine]
    runtime = "runc"
    cgroup_manager = "cgroupfs"
    events_logger = "file"
    lock_type = "file"
    tmp_dir = "${folder}/tmp"`;
  const storage = `
    [storage]
    driver = "overlay"
    graphroot = "${folder}/data"
    rootless_storage_path = "${folder}/data"
    runroot = "${folder}/run"`;
  writeFileSync(join(folder, "containers.conf"), containers);
  writeFileSync(join(folder, "storage.conf"), storage);
  return { CONTAINERS_CONF: join(folder, "containers.conf"), CONTAINERS_STORAGE_CONF: join(folder, "storage.conf") };
}

/** A short path, since sockets lie deep inside it. */
export const engineFolder = () => mkdtempSync("/var/tmp/gpuenv-");

export async function removeEngineFolder(folder) {
  const mounts = readFileSync("/proc/self/mounts", "utf8")
    .split("\n")
    .map((line) => line.split(" ")[1]);
  for (const point of mounts.filter((point) => point?.startsWith(`${folder}/`)).reverse()) {
    await execa("umount", ["--lazy", point], { reject: false });
  }
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** A daemon that has crashed leaves its containers' supervisors, whose command lines name its folder. */
function killOrphansOf(folder) {
  for (const pid of readdirSync("/proc").filter(Number)) {
    try {
      if (readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(`${folder}/run/`)) process.kill(Number(pid), "SIGKILL");
    } catch {
      // It has ended.
    }
  }
}

async function serve({ name, folder, socket, env, daemon: [program, ...args], programEnv = {} }) {
  const client = new Docker({ socketPath: socket, host: undefined });
  const temporaryFiles = join(folder, "temporary");
  mkdirSync(temporaryFiles);
  let daemon;
  const isRunning = () => daemon.pid !== undefined && daemon.exitCode === null && daemon.signalCode === null;
  const engine = {
    name,
    socket,
    /** Points gpuenv, and the engine's own client, at this engine. */
    env,
    /** With these, the podman program reaches the same images and containers without the service. */
    programEnv,
    client,
    /** The daemon's TMPDIR. */
    temporaryFiles,
    /** Runs `docker` or `podman` against this engine. It throws on failure. */
    cli: (cliArgs, options = {}) =>
      execa(name, cliArgs, { ...options, env: { ...(name === "docker" ? env : programEnv), ...options.env } }),
    /** Also starts it again after `crash`. */
    async start() {
      const log = join(folder, "log");
      rmSync(socket, { force: true });
      // containerd dies with dockerd, but until it is reaped a new dockerd would take it for a living one.
      rmSync(join(folder, "run/containerd/containerd.pid"), { force: true });
      const daemonEnv = { ...programEnv, TMPDIR: temporaryFiles };
      daemon = execa(program, args, { env: daemonEnv, reject: false, stdio: ["ignore", "ignore", { file: log }] });
      while (!(existsSync(socket) && (await client.ping().catch(() => false)))) {
        await setTimeout(100);
        if (!isRunning()) throw new Error(`${(await daemon).shortMessage}\n${readFileSync(log, "utf8")}`);
      }
    },
    async crash() {
      daemon.kill("SIGKILL");
      await daemon;
    },
    async stop() {
      if (!isRunning()) await engine.start();
      for (const { Id } of await client.listContainers({ all: true })) {
        await client
          .getContainer(Id)
          .kill()
          .catch(() => {});
        await client
          .getContainer(Id)
          .remove({ force: true })
          .catch(() => {});
      }
      daemon.kill();
      await daemon;
      killOrphansOf(folder);
      await removeEngineFolder(folder);
    },
  };
  await engine.start();
  return engine;
}
