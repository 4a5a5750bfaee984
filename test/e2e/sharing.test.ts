import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { keyOf } from "../../src/base/digest.ts";
import { builderSources } from "../../src/build/builder-digest.ts";
import { measureStore, Tally } from "../../src/store/measure.ts";
import { gpuenv, gpuenvJson, repository, sharedStore, temporaryFolder } from "../support/gpuenv.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";

const rx580 = ["--gpu", "rx580", "--allow-expired-index"];
const build = async (flags, env) => (await gpuenvJson(["build", ...rx580, ...flags], { env })).json.image;
const inside = (flags, script, env) =>
  gpuenv(["run", ...rx580, ...flags, "--on", "cpu", "--", "sh", "-c", script], { env });
const appWith = (setup) => ({
  GPUENV_PROFILES: userProfiles({ "apps/mine.yaml": { version: 1, name: "mine", summary: "-", setup } }),
});

describe("the default image", () => {
  // Change this only with what the image holds: its packages, profiles or files. gpuenv's version has no part in it.
  it("has the pinned ID", async () => {
    expect((await build(["--frozen"])).id).toBe(
      "sha256:920851fc9237c771317fcef87ac24fcdb98817e5e7ac2960bb07accf02b81c8d",
    );
  });

  it("is keyed by all the TypeScript that runs a step", () => {
    const noSay =
      /^build\/(build-image|downloads|package-maps|step-failure|step-results|steps|xz-blocks|xz-workers)\.ts$/;
    const imported = builderSources
      .filter((path) => path.startsWith("build/"))
      .flatMap((path) => [...readFileSync(join(repository, "src", path), "utf8").matchAll(/from "\.\/(.*)"/g)])
      .map(([, name]) => `build/${name}`);
    expect(imported.length).toBeGreaterThan(5);
    expect(imported.filter((path) => !builderSources.includes(path) && !noSay.test(path))).toEqual([]);
  });

  it("has every package's licence, and records that agree with its files", async () => {
    const script = `for name in $(dpkg-query -Wf '\${Package}\\n'); do [ -s /usr/share/doc/$name/copyright ] || echo $name; done
      dpkg --audit; dpkg --verify | grep -v '^missing'; dpkg --search /usr/bin/sed /usr/lib/*/libacl.so.1`;
    expect((await inside([], script)).stdout).toMatch(/^sed: \S+\nlibacl1:amd64: \S+$/);
  });

  it("loads all of LLVM without Z3, and has Z3 once it is asked for", async () => {
    const script = "LD_BIND_NOW=1 clinfo -l; stat -Lc %s $(ldd /usr/lib/*/libLLVM.so.19.1 | grep -o '/.*z3[^ ]*')";
    const sizeIn = async (flags) => {
      const { stdout, stderr } = await inside(flags, script);
      expect(stdout, stderr).toContain("llvmpipe");
      return Number(stdout.split("\n").at(-1));
    };
    expect(await sizeIn([])).toBeLessThan(1e5);
    expect(await sizeIn(["--package", "libz3-4"])).toBeGreaterThan(20e6);
  });
});

describe("an environment on top of another", () => {
  it("takes the disk of what it adds", async () => {
    const [plain, withJq] = [await build([]), await build(["--package", "jq"])];
    expect((await inside(["--package", "jq"], "echo '[1,2]' | jq add")).stdout).toBe("3");
    await inside([], "true");
    const entries = measureStore(join(sharedStore, "v1"), ["layers", "roots"]);
    const partsOf = ({ layers }) =>
      entries.filter(({ key }) => key === keyOf(layers) || layers.includes(`sha256:${key.slice(0, 64)}`));
    expect(partsOf(withJq)).toHaveLength(4);
    expect(new Tally(partsOf(plain)).lacks(partsOf(withJq))).toBeLessThan(3e6);
  });

  it("keeps the owners and modes that its setup gives, to new files and to those below", async () => {
    const env = appWith("chown 1:42 /usr/bin/tac /srv; chmod 2750 /opt; install -o 3 -m 4511 /dev/null /new");
    const archive = join(temporaryFolder(), "image.tar");
    const { layers } = await build(["--with", "mine", "--output", archive], env);
    const list = `tar -xOf "$0" blobs/sha256/${layers.at(-1).slice(7)} | tar -tv --numeric-owner | awk '{ print $1, $2, $6 }'`;
    const lines = (await execa("sh", ["-c", list, archive])).stdout.split("\n");
    expect(lines.filter((line) => !/^(drwxr-xr-x|-rw-r--r--) 0\/0 /.test(line))).toEqual([
      "-r-s--x--x 3/0 new",
      "drwxr-s--- 0/0 opt/",
      "drwxr-xr-x 1/42 srv/",
      "-rwxr-xr-x 1/42 usr/bin/tac",
    ]);
  });

  it("cannot change the files below, in its build or in a run", async () => {
    const files = "/usr/bin/clinfo /etc/bash.bashrc";
    const state = `stat -c '%a %s' ${files}; md5sum ${files}; ls /usr/share/terminfo`;
    const before = (await inside([], state)).stdout;
    const env = appWith(
      `for file in ${files}; do echo more >>$file; chmod 700 $file; done; rm -r /usr/share/terminfo; mkdir /usr/share/terminfo`,
    );
    const changed = await inside(["--with", "mine"], `tail -qc 5 ${files}; ls /usr/share/terminfo`, env);
    expect(changed.stdout, changed.stderr).toBe("more\nmore");
    expect((await inside(["--with", "mine"], "echo more >>/usr/bin/tac", env)).stderr).toMatch(/Read-only file system/);
    expect((await inside([], state)).stdout).toBe(before);
    expect(before).toContain("755");
  });
});
