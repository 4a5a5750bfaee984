import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { startDocker } from "../support/engines.ts";
import { command, gpuenv, gpuenvJson, repository, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { startRegistry } from "../support/registry.ts";

const [, script] = /```sh\n(.*?)```/s.exec(readFileSync(join(repository, "docs/projects.md"), "utf8"));
const learnt = /learnt XOR: \[0 1 1 0\]$/;
const cwd = temporaryFolder();
const imageId = async (options) => (await gpuenvJson(["build"], options)).json.image.id;

test("the manual's walk-through trains a network, and does again from a clone with another store", async () => {
  const shell = `gpuenv() { "$NODE" "$GPUENV" "$@"; }\n${script}
    git init --quiet . && git add . && git -c user.name=test -c user.email=test@example.org commit --quiet -m first`;
  const env = { ...testEnvironment, NODE: process.execPath, GPUENV: command };
  const { stdout } = await execa("bash", ["-ec", shell], { cwd, env, stdin: "ignore" });
  expect(stdout).toMatch(learnt);
  expect(stdout).toMatch(/polaris10.* learnt/);

  const clone = { cwd: join(temporaryFolder(), "clone"), env: { GPUENV_HOME: temporaryFolder() } };
  await execa("git", ["clone", "--quiet", cwd, clone.cwd]);
  const again = await gpuenv(["task", "train", "--on", "emulated"], clone);
  expect(again.stdout, again.stderr).toMatch(learnt);
  expect(again.stderr).not.toContain("resolving");
  expect(await imageId(clone)).toBe(await imageId({ cwd }));
});

test("with an image key, what is published runs the project by itself", async () => {
  const plain = await imageId({ cwd });
  mkdirSync(join(cwd, "data"));
  writeFileSync(join(cwd, "data/note.txt"), "copied\n");
  const keys = `  ship: echo "$GREETING $NAME"; cat data/note.txt; ls; python -c 'import tinygrad'
env: { GREETING: 'it''s $(literal)', NAME: default }
image: { copy: [data, "*.py"], command: ship, labels: { org.opencontainers.image.title: XOR } }\n`;
  appendFileSync(join(cwd, "gpuenv.yaml"), keys);
  const [docker, registry] = [await startDocker(), await startRegistry()];
  onTestFinished(() => Promise.all([docker.stop(), registry.stop()]).then(() => {}));

  const { json, stderr } = await gpuenvJson(["publish", "--to", `${registry.host}/xor`], { cwd });
  const [{ id, reference }] = json.images ?? expect.fail(stderr);
  expect(id).toBe(await imageId({ cwd }));
  expect(id).not.toBe(plain);
  const { stdout } = await docker.cli(["run", "--rm", "--network=none", "--env", "NAME=given", reference]);
  expect(stdout).toBe("it's $(literal) given\ncopied\ndata\ntrain.py");
  const { Config } = await docker.client.getImage(reference).inspect();
  expect(Config.Labels).toMatchObject({ "org.opencontainers.image.title": "XOR", "gpuenv.profile": "gfx803" });
  expect(Config.Env.join()).not.toContain("GREETING");
});
