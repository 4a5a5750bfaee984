import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { folderWith } from "../generate/generated-folder.ts";
import { patience } from "../runtime/run-behaviour.ts";
import { gpuenvJson } from "../support/gpuenv.ts";

const files = {
  stamp: '#!/bin/sh\necho "$GPUENV_STACK" >"$1.stamp"\n',
  "stamp.desktop": "[Desktop Entry]\nType=Application\nName=Stamp\nExec=stamp %U\nIcon=stamp\nCategories=Graphics;\n",
  "stamp.svg": '<svg xmlns="http://www.w3.org/2000/svg"><title>é</title></svg>',
};
const app = {
  version: 1,
  name: "stamp",
  summary: "A program with a menu entry",
  files: [
    { asset: "stamp", path: "/usr/local/bin/stamp", executable: true },
    { asset: "stamp.desktop", path: "/usr/share/applications/org.example.stamp.desktop" },
    { asset: "stamp.svg", path: "/usr/share/icons/hicolor/scalable/apps/stamp.svg" },
  ],
};

it("gives an app a valid menu entry and its icon, which GLib can start, and takes them back", async () => {
  const HOME = folderWith({ "photos/a b.raw": "" });
  const env = { HOME, XDG_DATA_HOME: "", GPUENV_PROFILES: folderWith({ ...files, "apps/stamp.yaml": app }) };
  const flags = ["export", "stamp", "--gpu", "rx580", "--out", join(HOME, 'my "$bin"')];
  const { json, stderr } = await gpuenvJson(flags, { env });
  expect(
    json.files?.map(({ kind }) => kind),
    stderr,
  ).toEqual(["launcher", "icon", "desktop-entry"]);
  const [, icon, entry] = json.files.map(({ path }) => path);
  expect(entry).toBe(join(HOME, ".local/share/applications/gpuenv-stamp.desktop"));
  expect(readFileSync(entry, "utf8")).toContain(`\nIcon=${icon}\n`);
  expect(readFileSync(icon, "utf8")).toBe(files["stamp.svg"]);
  expect((await execa("desktop-file-validate", [entry], { all: true })).all).toBe("");

  const photo = join(HOME, "photos/a b.raw");
  await execa("gio", ["launch", entry, photo], {
    cwd: folderWith({}),
    extendEnv: false,
    env: { HOME, PATH: process.env.PATH },
  });
  await expect.poll(() => readFileSync(`${photo}.stamp`, "utf8"), patience).toBe("rusticl\n");

  await gpuenvJson([...flags, "--remove"], { env });
  expect(json.files.filter(({ path }) => existsSync(path))).toEqual([]);
});
