import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { entryFor, hostEntry, parseDesktopEntry } from "../../src/generate/export/desktop-entry.ts";
import { folderWith } from "../generate/generated-folder.ts";
import { gpuenvJson } from "../support/gpuenv.ts";

function user(files = {}) {
  const HOME = folderWith(files);
  const env = { HOME, XDG_DATA_HOME: "" };
  const exporting = (args, cwd = HOME) => gpuenvJson(["export", ...args], { cwd, env });
  /** With none of gpuenv's variables, as from a menu. */
  const launch = (name, args, cwd) =>
    execa(join(HOME, ".local/bin", name), args, {
      cwd,
      extendEnv: false,
      env: { HOME, PATH: "/nowhere" },
      reject: false,
    });
  return { HOME, exporting, launch };
}
const onCpu = ["--gpu", "rx580", "--on", "cpu"];

it("makes a program a command, which keeps its environment in any folder and reaches the files that it is given", async () => {
  const { HOME, exporting, launch } = user({ "it's data/a": "volume " });
  const { json, stderr } = await exporting(["cat", ...onCpu, "--volume", "it's data:/data:ro", "--env", "X=$(id)"]);
  expect(json, stderr).toMatchObject({
    runs: "program",
    files: [{ kind: "launcher", path: join(HOME, ".local/bin/cat") }],
  });
  expect(stderr).toContain(".local/bin is not on your PATH");

  const clone = folderWith({ "gpuenv.yaml": "stack: nonsense\nenv: { CLONED: yes }", near: "near " });
  const far = join(folderWith({ "b c": "far " }), "b c");
  const result = await launch("cat", ["/data/a", "near", far, "/proc/self/environ"], clone);
  expect(result.stdout, result.stderr).toMatch(/^volume near far /);
  expect(result.stdout.split("\0")).toContain("X=$(id)");
  expect(result.stdout).not.toContain("CLONED");

  expect((await exporting(["cat", "--remove"])).json).toMatchObject({ removed: true, files: json.files });
  expect(readdirSync(join(HOME, ".local/bin"))).toEqual([]);
});

it("makes a task a command, and says so when its project has moved", async () => {
  const { exporting, launch } = user();
  const top = folderWith({ "p/gpuenv.yaml": { gpu: "rx580", tasks: { greet: "echo $PWD" } } });
  expect((await exporting(["greet", "--on", "cpu"], join(top, "p"))).json.runs).toBe("task");
  expect((await launch("greet", ["--help"], "/usr")).stdout).toBe(`${top}/p --help`);
  renameSync(join(top, "p"), join(top, "q"));
  expect((await launch("greet", [], top)).stderr).toContain(`${top}/p, which has no gpuenv.yaml`);
});

it("neither replaces nor removes a file of the user's, and writes nothing for a wrong name", async () => {
  const { HOME, exporting } = user({ "bin/cat": "mine" });
  const codeOf = async (...args) => (await exporting([...args, "--out", "bin", ...onCpu])).json.error?.code;
  expect([await codeOf("cat"), await codeOf("cat", "--remove")]).toEqual(["would-overwrite", "not-exported"]);
  expect([await codeOf("nonesuch"), await codeOf("../cat")]).toEqual(["unknown-program", "usage"]);
  expect(readFileSync(join(HOME, "bin/cat"), "utf8")).toBe("mine");
  expect(existsSync(join(HOME, "bin/nonesuch"))).toBe(false);
  expect(await codeOf("cat", "--overwrite")).toBeUndefined();
});

it("takes from an image's desktop entry only what describes the program", () => {
  const entry = (lines) => parseDesktopEntry(`[Desktop Entry]\r\nType=Application\r\n${lines.join("\r\n")}\r\n`);
  const wanted = entry([
    ...["Name=Viewer", "Name[de]=Betrachter", "Exec=/usr/bin/view --new /home ;id %U", "DBusActivatable=true"],
    ...["Actions=a;", "[Desktop Action a]", "Name=Other", "Exec=id"],
  ]);
  expect(entryFor("view", [entry(["Exec=viewer"]), entry(["Exec=view", "NoDisplay=true"]), wanted])).toBe(wanted);
  expect(hostEntry(wanted, "/a $b/100%", undefined).split("\n").slice(2, -1)).toEqual([
    ...["Type=Application", "Name=Viewer (gpuenv)", "Name[de]=Betrachter (gpuenv)"],
    ...[String.raw`Exec="/a \\$b/100%%" --new %F`, "TryExec=/a $b/100%"],
  ]);
});
