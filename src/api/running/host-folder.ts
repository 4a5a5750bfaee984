import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { shippedPath } from "../../base/installation.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { installableApps } from "../../plan/choose-apps.ts";
import { advicePath } from "../../runtime/command-file.ts";
import type { Mount } from "../../runtime/runtime.ts";
import type { Store } from "../../store/store.ts";

/** What gpuenv gives one command of the user's. It is in no image. Below /run, a mount needs no point in the image. */
export const hostFolderPath = dirname(advicePath);

/** Something of the host's that a command gets. */
export interface Provision {
  env: Record<string, string>;
  mounts: Mount[];
}

export class HostFolder {
  readonly mount: Mount;

  constructor(store: Store) {
    this.mount = { source: store.scratchFolder(), target: hostFolderPath, readOnly: true };
  }

  /** Gives the file's path inside. */
  write(name: string, content: string | Buffer, mode = 0o644): string {
    writeFileSync(this.pathOutside(name), content, { mode });
    return `${hostFolderPath}/${name}`;
  }

  pathOutside(name: string): string {
    return join(this.mount.source, name);
  }
}

const template = (name: string): Buffer => readFileSync(shippedPath("templates", "shell", name));

/** Adds the script that points to `gpuenv add`, and gives the variables through which it gets its turn. */
export function addAdvice(folder: HostFolder, catalog: Catalog, path = "/usr/bin"): Record<string, string> {
  folder.write(basename(advicePath), template("advise.sh"), 0o755);
  const installable = installableApps(catalog);
  const names = installable.flatMap(({ name, aliases }) => [name, ...aliases].map((alias) => `${alias} ${name}\n`));
  folder.write("apps", names.join(""));
  mkdirSync(folder.pathOutside("bin"));
  for (const name of ["apt", "apt-get"]) symlinkSync(`../${basename(advicePath)}`, folder.pathOutside(`bin/${name}`));
  return { PATH: `${hostFolderPath}/bin:${path}`, BASH_ENV: folder.write("bash-env", template("bash-env")) };
}

export function shellCommand(folder: HostFolder): string[] {
  return ["/bin/bash", "--rcfile", folder.write("bashrc", template("bashrc"))];
}

export function taskCommand(folder: HostFolder, name: string, script: string, args: string[]): string[] {
  const supervisor = [
    "/usr/bin/env",
    "PERL_BADLANG=0",
    "/usr/bin/perl",
    folder.write("supervise", template("supervise.pl")),
  ];
  // Without --norc, Bash takes a socket on its input for sshd and reads .bashrc.
  const shell = ["/bin/bash", "--norc", "-e", "-o", "pipefail", "-c", script];
  return [...supervisor, ...shell, name, ...args];
}
