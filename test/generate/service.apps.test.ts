import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { gpuenvJson, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { startUserManager } from "../support/user-manager.ts";
import { folderWith } from "./generated-folder.ts";

// It fails the first time, and takes a second to stop.
const serve = `[ -e log ] || { echo failed >log; exit 3; }
trap 'sleep 1; echo stopped >>log' TERM
printenv NOTE >>log
sleep 600 & wait`;

it("a service under systemd starts again after a failure, and has time to stop", async () => {
  const name = `my "100%h" $HOME`;
  const cwd = join(folderWith({ [`${name}/gpuenv.yaml`]: { gpu: "rx580", tasks: { serve } } }), name);
  const [config, note] = [temporaryFolder(), `a; %n $USER \${X} "b"\\`];
  const flags = ["--out", join(config, "systemd/user"), "--on", "cpu", "--env", `NOTE=${note}`];
  const [{ path: unit }] = (await gpuenvJson(["generate", "systemd", ...flags], { cwd })).json.files;
  const systemctl = await startUserManager(config, testEnvironment);
  const log = () => (existsSync(join(cwd, "log")) ? readFileSync(join(cwd, "log"), "utf8") : "");

  await systemctl("enable", "--now", unit);
  await vi.waitFor(() => expect(log()).toBe(`failed\n${note}\n`), 120_000);
  expect(await systemctl("show", "--value", "--property=NRestarts", unit)).toBe("1");

  await systemctl("stop", unit);
  expect(log()).toBe(`failed\n${note}\nstopped\n`);
  expect(await systemctl("show", "--property=Result,ActiveState", unit)).toBe("Result=success\nActiveState=inactive");
}, 180_000);
