import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { serve } from "../debian/fixtures.ts";
import { repository, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

const verify = (env) =>
  execa("tsx", ["scripts/verify-locks.ts", "rusticl"], {
    cwd: repository,
    preferLocal: true,
    reject: false,
    env: { ...testEnvironment, ...env },
  });

it("passes a shipped lock, and fails one whose files cannot be had", async () => {
  expect(await verify({})).toMatchObject({ stdout: "pass  rusticl", exitCode: 0 });
  const empty = await serve(() => undefined);
  const failed = await verify({ ...empty.env, GPUENV_HOME: temporaryFolder() });
  expect(failed).toMatchObject({ stdout: expect.stringMatching(/^FAIL {2}rusticl: /), exitCode: 1 });
});

it("runs on a schedule, between the refresh and the pull request", () => {
  const { on, jobs } = parse(readFileSync(join(repository, ".github/workflows/gpuenv.yml"), "utf8"));
  const scripts = jobs["refresh-locks"].steps.map(({ run }) => run).join("\n");
  expect(on.schedule).toHaveLength(1);
  expect(scripts).toMatch(/run --silent locks.*scripts\/verify-locks\.ts.*gh pr create/s);
});
