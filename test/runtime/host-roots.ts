import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { execa } from "execa";
import { readLayer } from "../../src/oci/layer-parts.ts";
import { findLayer } from "../../src/oci/layers.ts";
import { Store } from "../../src/store/store.ts";
import { repository, sharedStore, temporaryFolder } from "../support/gpuenv.ts";
import { user } from "./other-hosts.ts";

// Root folders of other kinds of host. Each has a `run` for a command there as an ordinary user, in the
// clone at /clone, with an empty home and no variables but those given.

/** Installed by .ci/install.d/hosts.sh. */
export const nodeOfVersion = (major) => `/var/tmp/gpuenv-ci/node/${major}/bin/node`;

const home = `/home/${user.name}`;

async function furnish(root) {
  chmodSync(root, 0o755);
  for (const folder of [home, "clone", "dev", "etc", "proc", "sys", "tmp"]) {
    mkdirSync(join(root, folder), { recursive: true });
  }
  writeFileSync(join(root, "etc/passwd"), `${user.name}:x:${user.uid}:${user.gid}::${home}:/bin/sh\n`, { flag: "a" });
  await execa("chown", [`${user.uid}:${user.gid}`, join(root, home)]);
}

const assignments = (env) => Object.entries({ HOME: home, ...env }).map(([name, value]) => `${name}=${value}`);

/**
 * A real Debian system, from an image's base layer, with Ubuntu's identity and apt sources. The kernel refuses user
 * namespaces in a chroot with EPERM, as Ubuntu's AppArmor rule does.
 */
export async function ubuntuLikeRoot(baseLayer) {
  const root = temporaryFolder();
  const store = new Store(sharedStore);
  await execa("tar", ["-xC", root], { input: Readable.from(readLayer(await findLayer(store, { digest: baseLayer }))) });
  store.close();
  await furnish(root);
  rmSync(join(root, "etc/apt/sources.list.d"), { recursive: true });
  writeFileSync(join(root, "etc/apt/sources.list"), "deb http://127.0.0.1:9/ubuntu noble main universe\n");
  writeFileSync(join(root, "usr/lib/os-release"), 'ID=ubuntu\nID_LIKE=debian\nVERSION_ID="24.04"\nNAME="Ubuntu"\n');
  writeFileSync(join(root, "usr/bin/node"), "");
  const mounts = `for folder in dev proc sys; do mount --rbind /$folder "$0/$folder"; done
    mount --bind -o ro "$1" "$0/clone"; mount --bind "$2" "$0/usr/bin/node"; shift 2; exec "$@"`;
  const run = (line, env) =>
    execa(
      "unshare",
      [
        ...["--mount", "sh", "-ec", mounts, root, repository, process.execPath],
        ...["chroot", `--userspec=${user.uid}:${user.gid}`, "--groups=", root],
        ...["/usr/bin/env", "-i", "--chdir=/clone", ...assignments({ PATH: "/usr/bin", ...env }), "sh", "-c", line],
      ],
      { reject: false, stdin: "ignore" },
    );
  return { root, run };
}

/** As on NixOS, Node.js brings its own loader and libraries. There is no /lib, /lib64, /usr, /bin or any other program. */
export async function rootWithNoLoader(node) {
  const root = temporaryFolder();
  const prefix = "/nix/store/nodejs";
  await furnish(root);
  const { stdout } = await execa("ldd", [node]);
  for (const file of [node, ...stdout.match(/\/\S+/g)]) {
    cpSync(file, join(root, prefix, basename(file)), { dereference: true });
  }
  const loader = `${prefix}/ld-linux-x86-64.so.2`;
  await execa("patchelf", [
    "--set-interpreter",
    loader,
    "--force-rpath",
    "--set-rpath",
    prefix,
    join(root, prefix, "node"),
  ]);
  symlinkSync(`${prefix}/node`, join(root, "node"));
  const run = (args, env, limits = []) =>
    execa(
      "prlimit",
      [
        ...[...limits, "setpriv", `--reuid=${user.uid}`, `--regid=${user.gid}`, "--clear-groups"],
        ...["env", "-i", ...assignments(env), "/usr/bin/bwrap", "--unshare-user", "--bind", root, "/"],
        ...["--dev-bind", "/dev", "/dev", "--bind", "/proc", "/proc", "--ro-bind", "/sys", "/sys"],
        ...["--ro-bind", repository, "/clone", "--chdir", "/clone", "/node", "dist/gpuenv.js", ...args],
      ],
      { reject: false, stdin: "ignore" },
    );
  return { root, run };
}
