import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { open } from "../../src/api/index.ts";
import { scriptTaking } from "../../src/project/tasks.ts";
import { folderWith } from "../generate/generated-folder.ts";
import { started } from "../runtime/run-behaviour.ts";
import { gpuenv, gpuenvJson, testEnvironment } from "../support/gpuenv.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const text = `gpu: rx580
env:
  LITERAL: "$HOME \`id\`"
  VERSION: 1.10
  RUSTICL_ENABLE: nothing
  LD_PRELOAD: ""
tasks:
  show: printf '<%s>' "$LITERAL" "$VERSION" "$PWD" "$INIT_CWD" "$RUSTICL_ENABLE"
  fail: |
    echo first
    (exit 5) | cat
    echo never
  serve: |
    perl -e '$| = 1; $SIG{TERM} = sub { sleep 1; open F, ">saved"; exit }; print "ready\\n"; sleep 60' | cat
    touch never
`;
const cwd = folderWith({ "gpuenv.yaml": text.replaceAll("\n", "\r\n"), "src/file": "" });

async function opened(folder = cwd) {
  const library = await open({ cwd: folder, env: { ...process.env, ...testEnvironment } });
  onTestFinished(() => library.close());
  return library;
}

describe("task", () => {
  it("runs in the project's folder, with literal variables that yield to the level's, and its arguments", async () => {
    const args = [
      "-C",
      dirname(cwd),
      "task",
      "-C",
      `${basename(cwd)}/src`,
      "show",
      "--on",
      "cpu",
      "--",
      "a b",
      "--json",
    ];
    const { stdout, stderr } = await gpuenv(args);
    expect(stdout, stderr).toBe(`<$HOME \`id\`><1.10><${cwd}><${cwd}/src><llvmpipe><a b><--json>`);
    expect(stderr).toContain("warning: the cpu level sets RUSTICL_ENABLE itself");
  });

  it("stops at the first failure, and points to doctor if it had the card", async () => {
    const env = { GPUENV_SYSROOT: fakeHost({ cards: [cards.rx580] }) };
    const { stdout, stderr, exitCode } = await gpuenv(["task", "fail"], { cwd, env });
    expect([stdout, exitCode]).toEqual(["first", 5]);
    expect(stderr.split("\n").at(-1)).toBe(
      "hint:  if the card is at fault, see why: gpuenv run … 2>&1 | gpuenv doctor --from -",
    );
  });

  it("gives SIGTERM to every process of a pipeline, and waits for them", async () => {
    const running = gpuenv(["task", "serve"], { cwd });
    await started(running);
    running.kill("SIGTERM");
    expect((await running).exitCode).toBe(143);
    expect(["saved", "never"].map((name) => existsSync(join(cwd, name)))).toEqual([true, false]);
  });

  it("lists the tasks, as the library does", async () => {
    const { json } = await gpuenvJson(["task"], { cwd });
    expect(json.tasks.map(({ name }) => name)).toEqual(["show", "fail", "serve"]);
    expect(await (await opened()).task()).toEqual(json);
  });

  it("takes only an exact name, and only in a project", async () => {
    const library = await opened();
    await expect(library.task({ name: "shw" })).rejects.toMatchObject({
      code: "unknown-task",
      hint: "did you mean show?",
    });
    await expect(library.task({ name: "constructor" })).rejects.toMatchObject({ code: "unknown-task" });
    await expect((await opened(folderWith({}))).task()).rejects.toMatchObject({ code: "no-project" });
  });

  it.each([
    ["train", 'train "$@"'],
    ["prepare\ntrain # slowly\n\n", 'prepare\ntrain "$@"'],
    [`awk '{print $1}' "it's"`, `awk '{print $1}' "it's" "$@"`],
    ["echo done", 'echo done "$@"'],
    ['train "$@" > log', 'train "$@" > log'],
    ["train ${1:-5}", "train ${1:-5}"],
  ])("gives %j its arguments", (script, expected) => {
    expect(scriptTaking({ name: "t", script }, ["x"])).toBe(expected);
  });

  it.each(["for f in *; do rm $f; done", "serve &", "python3 <<'END'\npass\nEND"])(
    "has no place for them in %j",
    (script) => {
      expect(() => scriptTaking({ name: "t", script }, ["x"])).toThrow("its arguments have no place");
      expect(scriptTaking({ name: "t", script }, [])).toBe(script);
    },
  );
});

it("keeps a project's variables from gpuenv's own programs, the image and the checks", async () => {
  const env = { LD_PRELOAD: "/nowhere.so", PERL5OPT: "-Mnowhere", GPUENV_GFX: "gfx1100", GPUENV_HOME: "/nowhere" };
  const library = await opened(folderWith({ "gpuenv.yaml": { gpu: "rx580", env } }));
  const { stdout, stderr } = await library.run({ on: "cpu", command: ["printenv", "GPUENV_GFX"] });
  expect([stdout, stderr.match(/nowhere\.so/g)?.length]).toEqual(["gfx1100\n", 1]);
  const { ok, image } = await library.verify({ on: "simulated" });
  expect([ok, image.id]).toEqual([true, (await (await opened()).build()).image.id]);
});

it("warns of an image's command that is nearly a task's name", async () => {
  const build = (command) => {
    const project = { gpu: "rx580", tasks: { train: "true" }, image: { command } };
    return gpuenv(["build"], { cwd: folderWith({ "gpuenv.yaml": project }) });
  };
  expect((await build("Train")).stderr).toContain("did you mean the task train?");
  expect((await build("train")).stderr).not.toContain("did you mean");
});

describe("-C", () => {
  it("follows links as cd -P does, and is repeated in the next steps", async () => {
    const top = folderWith({});
    mkdirSync(join(top, "real/deep"), { recursive: true });
    symlinkSync("real/deep", join(top, "link"));
    const { stdout } = await gpuenv(["-C", "link/..", "init", "--gpu", "rx580"], { cwd: top });
    expect(existsSync(join(top, "real/gpuenv.yaml"))).toBe(true);
    expect(stdout).toContain("-C link/.. ");
  });

  it.each([
    ["missing", "it does not exist"],
    ["gpuenv.yaml", "it is not a folder"],
  ])("refuses %s", async (folder, problem) => {
    const { exitCode, json } = await gpuenvJson(["plan", "-C", folder], { cwd });
    expect([exitCode, json.error.message]).toEqual([2, `-C ${folder}: ${problem}`]);
  });
});
