import { join } from "node:path";
import { execa } from "execa";
import { afterAll } from "vitest";
import { nixPath } from "../../../src/generate/nix/nix-syntax.ts";
import { repository } from "../../support/gpuenv.ts";
import { folderWith, restrictedTo } from "./real-nix.ts";

/** Nix's stores, which are kept between runs. */
export const nixState = process.env.GPUENV_TEST_NIX_STORE ?? join(repository, "node_modules/.cache/gpuenv-nix");
const store = ["--store", join(nixState, "evaluated"), "--option", "build-users-group", "", "--no-fsync-metadata"];

/** As `evaluate`, in one process: most of the work on nixpkgs is then done once for all tests of a file. */
export function evaluator(readable) {
  const flags = ["--extra-experimental-features", "nix-command", "--quiet", ...restrictedTo(readable)];
  const repl = execa("sh", ["-c", 'exec nix repl "$@" 2>&1', "sh", ...store, ...flags], {
    env: { NO_COLOR: "1", XDG_DATA_HOME: folderWith([{ path: "empty", bytes: "" }]) },
    buffer: false,
    reject: false,
  });
  afterAll(() => {
    repl.kill("SIGKILL");
  });
  const lines = repl[Symbol.asyncIterator]();

  return async (expression) => {
    const file = nixPath(join(folderWith([{ path: "expression.nix", bytes: expression }]), "expression.nix"));
    repl.stdin.write(`:p "VALUE " + builtins.toJSON (import ${file})\n:p "THE " + "END"\n`);
    const printed = [];
    for (let line = await lines.next(); !line.done && !line.value.endsWith("THE END"); line = await lines.next()) {
      printed.push(line.value);
    }
    const value = printed.find((line) => line.startsWith("VALUE "));
    const stderr = printed
      .filter((line) => line !== value && !/^(Nix [\d.]+|Type :\? for help\.|nix-repl> .*)?$/.test(line))
      .join("\n");
    if (value === undefined) throw new Error(stderr);
    return { value: JSON.parse(value.slice("VALUE ".length)), stderr };
  };
}
