import { lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { Context } from "../../src/api/context.ts";
import { open } from "../../src/api/index.ts";
import { readSettings } from "../../src/api/settings.ts";
import { Scope } from "../../src/base/scope.ts";
import { failureOf, folderWith, serve } from "../debian/fixtures.ts";
import { gpuenv, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

async function user(text?: string) {
  const env = { ...testEnvironment, GPUENV_CONFIG: "", GPUENV_MIRROR: "", XDG_CONFIG_HOME: temporaryFolder() };
  const file = join(env.XDG_CONFIG_HOME, "gpuenv/config.yaml");
  if (text !== undefined) {
    mkdirSync(dirname(file));
    writeFileSync(file, text);
  }
  const library = await open({ env });
  const config = (action, key, ...value) => library.config({ action, key, value });
  return { env, file, config, read: () => readFileSync(file, "utf8") };
}

it("sets, shows and unsets a key, and hides a password", async () => {
  const { env, file, read } = await user();
  const config = async (...args) => (await gpuenv(["config", ...args], { env, reject: true })).stdout;
  await config("set", "mirror", "https://me:secret@mirror.test/debian");
  expect([read(), statSync(file).mode & 0o777]).toEqual([
    "version: 1\nmirror: https://me:secret@mirror.test/debian\n",
    0o600,
  ]);
  expect(await config("get", "mirror")).toBe("https://***@mirror.test/debian");
  await config("unset", "mirror");
  expect(await config("get")).toMatch(/^nothing is set/);
});

it.each([
  ["# mine\nversion: 1\nruntime: docker # at work\n", "set", "# mine\nversion: 1\nruntime: podman # at work\n"],
  ["version: 1\r\nruntime: dokcer\r\n", "set", "version: 1\r\nruntime: podman\r\n"],
  ["# only this\n", "set", "# only this\n\nversion: 1\nruntime: podman\n"],
  ["# mine\nruntime: docker\nversion: 1\n", "unset", "# mine\nversion: 1\n"],
])("edits %j with %s, and keeps the rest", async (before, action, after) => {
  const { config, read } = await user(before);
  await config(action, "Runtime", ...(action === "set" ? ["Podman"] : []));
  expect(read()).toBe(after);
});

it("writes through a dotfile manager's link", async () => {
  const { config, file } = await user();
  const target = join(folderWith({ "config.yaml": "" }), "config.yaml");
  mkdirSync(dirname(file));
  symlinkSync(target, file);
  await config("set", "safeFolders", "/srv/*", "/opt/a");
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
  expect((await config("get")).settings).toEqual({ safeFolders: ["/srv/*", "/opt/a"] });
});

it.each([
  ["", ["set", "miror", "x"], /did you mean mirror/],
  ["", ["set", "mirror", "ftp://a.test"], /http or https/],
  ["", ["set", "runtime"], /takes one value/],
  ["version: 2\n", ["set", "runtime", "auto"], /config.yaml:1: version/],
  ["mirror: [\n", ["unset", "mirror"], /config.yaml:\d/],
  ["\nrutime: auto\n", ["get"], /config.yaml:2: .*did you mean "runtime"/],
])("with %j refuses %j, and writes nothing", async (text, args, expected) => {
  const { config, read } = await user(text);
  const { message, hint, exitStatus } = await failureOf(config(...args));
  expect([`${message} ${hint}`, exitStatus, read()]).toEqual([expect.stringMatching(expected), 2, text]);
});

it("takes the mirror from the flag, then the variable, then the settings", async () => {
  const server = await serve(() => undefined);
  const { env } = await user(`mirror: ${server.origin}/saved\n`);
  const cwd = folderWith({ "gpuenv.yaml": "gpu: rx580\n" });
  const asked = async (GPUENV_MIRROR, mirror) => {
    await failureOf((await open({ cwd, env: { ...env, GPUENV_MIRROR } })).lock({ update: true, mirror }));
    return server.requests.at(-1).path.split("/")[1];
  };
  const [variable, flag] = [`${server.origin}/variable`, `${server.origin}/flag`];
  expect([await asked(variable, flag), await asked(variable), await asked("")]).toEqual(["flag", "variable", "saved"]);
});

it("takes the runtime from the flag, then the project, then the settings", async () => {
  const { env } = await user("runtime: podman\n");
  const choice = (yaml, runtime) =>
    new Context(readSettings(env, folderWith({ "gpuenv.yaml": yaml })), new Scope()).runtimeChoice({ runtime });
  const choices = [choice("runtime: docker", "sandbox"), choice("runtime: docker"), choice("")];
  expect(await Promise.all(choices)).toEqual(["sandbox", "docker", "podman"]);
});
