import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { command, gpuenv, repository, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { standInStacks } from "../support/stand-in-stacks.ts";

const [cwd, HOME] = [temporaryFolder(), temporaryFolder()];
mkdirSync(join(HOME, "bin"));
symlinkSync(command, join(HOME, "bin/gpuenv"));
writeFileSync(join(cwd, "gpuenv.yaml"), 'tasks:\n  serve: llama-server\n  "se$(touch owned)": x\n  db:migrate: x\n');
for (const name of ["crash.log", "requirements.txt"]) writeFileSync(join(cwd, name), "");
mkdirSync(join(HOME, "other"));
writeFileSync(join(HOME, "other/gpuenv.yaml"), 'package: git, gcc\npip: ["NumPy>=2"]\ntasks: { train: x }\n');
const env = {
  ...testEnvironment,
  HOME,
  PATH: `${HOME}/bin:${process.env.PATH}`,
  TERM: "xterm",
  GPUENV_PROFILES: standInStacks({ mine: "passes" }),
};

/** What is typed before Tab, and what the last word becomes. */
const lines = [
  ["doc", "doctor"],
  ["lock --keep", "--keep-versions"],
  ["up --gpu rx6700x", "rx6700xt"],
  ["up --gpu gfx99", "gfx999"],
  ["up --stack mi", "mine"],
  ["up --stack=rust", "--stack=rusticl"],
  ["run --with pyopencl,dark", "pyopencl,darktable"],
  ["run --on emu", "emulated"],
  ["generate --out x kube", "kubernetes"],
  ["doctor --from cra", "crash.log"],
  ["run -- cat cra", "crash.log"],
  ["task se", "serve"],
  ["task db:m", "db:migrate"],
  ["-C ~/other task tr", "train"],
  ["remove -C ~/other git g", "gcc"],
  ["remove -C ~/other pip:n", "pip:numpy"],
  ["add git darkt", "darktable"],
  ["add pip:tinyg", "pip:tinygrad"],
  ["add req", "requirements.txt"],
  ["export ser", "serve"],
  ["config set dot", "dotfiles"],
];

/** Types each line and Tab into a shell on a terminal, and has the shell print the line's last word. */
async function pressTab(shell, setUp) {
  const show = `last() { for word; do :; done; echo "<<$word>>"; }`;
  const typed = [show, setUp, "last ready"].join("; ");
  const terminal = execa("script", ["-qec", shell, "/dev/null"], { cwd, env, timeout: 120_000 });
  const waiting = [...lines.map(([line]) => `gpuenv ${line}\t\x01last \n`), "exit\n"];
  const words = [];
  terminal.stdin.write(`${typed}\n`);
  for await (const line of terminal) {
    const word = /<<([^$]*)>>/.exec(line)?.[1];
    if (word === undefined) continue;
    words.push(word);
    terminal.stdin.write(waiting.shift());
  }
  return words.slice(1);
}

describe("completion", () => {
  const expected = lines.map(([, word]) => word);

  it("works in bash", async () => {
    expect(await pressTab("bash --norc", "source <(gpuenv completion bash)")).toEqual(expected);
  });

  it.each([
    ["sourced", "compinit -D; source <(gpuenv completion zsh)"],
    ["from fpath", "gpuenv completion zsh > ~/bin/_gpuenv; fpath+=(~/bin); compinit -Du"],
  ])("works in zsh, %s", async (_, setUp) => {
    expect(await pressTab("zsh -f", `bindkey -e; autoload compinit; ${setUp}`)).toEqual(expected);
  });

  it("works in fish", async () => {
    const script = 'gpuenv completion fish | source; for line in $argv; complete -C "gpuenv $line"; end';
    const { stdout } = await execa("fish", ["--no-config", "-c", script, ...lines.map(([line]) => line)], { cwd, env });
    expect(stdout.split("\n").map((line) => line.split("\t")[0])).toEqual(expected);
  });

  it("refuses another shell", async () => {
    const { exitCode, stderr } = await gpuenv(["completion", "tcsh"]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("bash, zsh, fish")]);
  });
});

it("has a manual page that mandoc finds no fault in", async () => {
  const { stdout } = await execa("mandoc", ["-T", "lint", "-W", "error", join(repository, "docs/gpuenv.1")]);
  expect(stdout).toBe("");
});
