import { chmodSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it, onTestFinished } from "vitest";
import { asUser, gpuenvOn, user } from "../runtime/other-hosts.ts";
import { startEngine } from "../support/engines.ts";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";
import { realRoots, startMirror } from "../support/mirror.ts";

describe("the image ID", () => {
  it("is the same for a colleague with another user, umask, time zone, file system and mirror", async () => {
    const mirror = await startMirror();
    onTestFinished(() => mirror.close());
    const mine = temporaryFolder();
    writeFileSync(join(mine, "gpuenv.yaml"), "gpu: rx580\npackage: [hello]\n");
    await gpuenv(["lock", "--allow-expired-index"], { cwd: mine, reject: true });
    const expected = (await gpuenvJson(["build"], { cwd: mine })).json.image;

    const theirs = mkdtempSync("/dev/shm/gpuenv-test-");
    onTestFinished(() => rmSync(theirs, { recursive: true }));
    cpSync(mine, theirs, { recursive: true });
    await execa("chown", ["-R", `${user.uid}:${user.gid}`, theirs]);
    chmodSync(theirs, 0o2775);
    const env = {
      ...mirror.env,
      GPUENV_STALL_SECONDS: "60",
      GPUENV_HOME: join(theirs, "store"),
      TZ: "Asia/Kathmandu",
      LC_ALL: "tr_TR.UTF-8",
    };
    const prefix = [...asUser(), "sh", "-c", 'umask 077; exec "$@"', "sh"];
    const { stdout, stderr } = await gpuenvOn(prefix, ["build", "--frozen", "--json"], { cwd: theirs, env });
    expect(JSON.parse(stdout).image, stderr).toEqual(expected);
  });
});

describe.each(["docker", "podman"])("the archive, in %s", (name) => {
  it("loads under the same ID, has its owners, takes apt-get install, and goes with prune --engine", async () => {
    const engine = await startEngine(name);
    onTestFinished(() => engine.stop());
    const cwd = temporaryFolder();
    const archive = join(temporaryFolder(), "image.tar");
    const { image } = (await gpuenvJson(["build", "--gpu", "rx580", "--output", archive])).json;
    await engine.cli(["load", "--input", archive]);
    expect((await engine.client.getImage("localhost/gpuenv:gfx803-rusticl").inspect()).Id).toBe(image.id);

    const roots = await realRoots();
    const substitutions = Object.entries(roots).map(
      ([archive, url]) => `-e 's|http://snapshot.debian.org/archive/${archive}/.*|${url}|'`,
    );
    writeFileSync(
      join(cwd, "Containerfile"),
      `FROM localhost/gpuenv:gfx803-rusticl
      RUN sed -i ${substitutions.join(" ")} /etc/apt/sources.list.d/debian.sources && ! grep snapshot /etc/apt/sources.list.d/*
      RUN apt-get update --error-on=any && apt-get install -y hello && apt-get check && test -z "$(dpkg --audit)"`,
    );
    await engine.cli(["build", "--network=host", "--file=Containerfile", "--tag=localhost/derived", "."], { cwd });
    const show = "hello; stat -c '%a %U:%G' /tmp /var/mail /usr/bin/su";
    const { stdout } = await engine.cli(["run", "--rm", "--network=none", "localhost/derived", "sh", "-c", show]);
    expect(stdout.split("\n")).toEqual(["Hello, world!", "1777 root:root", "2775 root:mail", "4755 root:root"]);

    const prune = async (...flags) => {
      const env = { ...engine.env, GPUENV_HOME: temporaryFolder() };
      const { json, stderr } = await gpuenvJson(["prune", "--engine", "--runtime", name, ...flags], { env });
      expect(json.engine?.name, stderr).toBe(name);
      return json.engine.images.map(({ names, fate }) => [...names, fate].join(" "));
    };
    expect(await prune("--dry-run")).toEqual(["localhost/gpuenv:gfx803-rusticl would be removed"]);
    expect(await prune()).toEqual(["localhost/gpuenv:gfx803-rusticl removed"]);
    const { stdout: left } = await engine.cli(["images", "--format", "{{.Repository}}"]);
    expect(left).toContain("localhost/derived");
    expect(left).not.toContain("localhost/gpuenv");
  });
});
