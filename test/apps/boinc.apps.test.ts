import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "../generate/generated-folder.ts";
import { itChecks, withoutNetwork } from "../support/app-checks.ts";
import { command, gpuenv, gpuenvJson, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

const boinc = { passes: /counts the primes/, zeros: /counted 0 primes/, fallback: /finds no usable GPU/ };

describe.each(["rusticl", "rocm-5"])("on %s", (stack) =>
  itChecks("boinc", { stack, offline: true, checks: { boinc } }),
);

it("as a generated service lists the card, answers boinccmd and stops cleanly", async () => {
  const cwd = folderWith({ "gpuenv.yaml": { gpu: "rx580", with: ["boinc"], tasks: { client: "boinc" } } });
  await gpuenv(["build"], { cwd, reject: true });
  const out = temporaryFolder();
  const { json } = await gpuenvJson(["generate", "systemd", "--on", "simulated", "--out", out], { cwd });
  const path = join(out, json.files[0].path);
  await execa("systemd-analyze", ["--user", "verify", path], { env: { XDG_RUNTIME_DIR: temporaryFolder() } });

  // As systemd starts it: with the unit's variables and no others. These paths need no quotes.
  const unit = readFileSync(path, "utf8").replaceAll('"', "");
  const variables = [...unit.matchAll(/^Environment=(.*)/gm)].map(([, pair]) => pair);
  const service = withoutNetwork([
    "env",
    "-i",
    "-C",
    "/",
    ...variables,
    .../^ExecStart=(.*)/m.exec(unit)[1].split(" "),
  ]);
  onTestFinished(() => service.kill("SIGKILL"));
  let log = "";
  for (const stream of [service.stdout, service.stderr]) stream.on("data", (text) => (log += text));
  await vi.waitFor(() => expect(log).toContain("Initialization completed"), { timeout: 120_000, interval: 500 });
  expect(log).toMatch(/OpenCL: AMD\/ATI GPU 0: AMD Radeon RX 580/);

  const ask = [process.execPath, command, "run", "--", "boinccmd", "--get_host_info"];
  const { stdout } = await execa("nsenter", [`--net=/proc/${service.pid}/ns/net`, ...ask], {
    cwd,
    env: testEnvironment,
  });
  expect(stdout).toMatch(/AMD.*GPU.*RX 580/);

  service.kill("SIGTERM");
  expect(await service).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/Exiting/) });
  expect(readdirSync(cwd)).not.toContain("client_state.xml");
});
