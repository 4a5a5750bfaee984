import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../generate/generated-folder.ts";
import { expectClearFailure } from "../support/faults.ts";
import { gpuenv, sharedStore } from "../support/gpuenv.ts";
import { packageInStore } from "../support/made-up-package.ts";

// dpkg starts on a layer's small packages before the large ones are decompressed.

async function runWith(packages, ...command) {
  const cwd = folderWith({ "gpuenv.yaml": { gpu: "rx580", package: ["hello"] } });
  await gpuenv(["lock"], { cwd, reject: true });
  const lock = JSON.parse(readFileSync(join(cwd, "gpuenv.lock"), "utf8"));
  const { groups } = lock.environments[0];
  for (const one of packages) {
    const item = await packageInStore(join(sharedStore, "v1"), one);
    groups.packages.push({ ...groups.packages[0], ...item, path: `pool/${item.name}.deb` });
  }
  writeFileSync(join(cwd, "gpuenv.lock"), JSON.stringify(lock));
  return gpuenv(["run", "--trust-lock", "--on", "cpu", "--", ...command], { cwd, timeout: 200_000 });
}

const large = { name: "large", files: { "large.so": randomBytes(7e6) } };

it("installs a small package that needs a large one configured first", async () => {
  const small = { name: "small", fields: { "Pre-Depends": "large" }, files: { small: "" } };
  const script = "dpkg-query -Wf '${db:Status-Status} ' hello large small; stat -c %s /large.so";
  const { stdout, stderr } = await runWith([large, small], "sh", "-c", script);
  expect(stdout, stderr).toBe("installed installed installed 7000000");
});

it("ends the step that waits for a large package which does not decode", async () => {
  const damaged = { ...large, spoil: (bytes) => bytes.fill(0, 6_500_000, 6_500_100) };
  expectClearFailure(await runWith([damaged], "true"), /decompressing large failed:.*corrupt/s);
});
