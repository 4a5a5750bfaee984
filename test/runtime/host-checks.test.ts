import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { refusalOf } from "../../src/runtime/host-probe.ts";
import { enablingNamespaces } from "../../src/runtime/sandbox/forbidden.ts";
import { Store } from "../../src/store/store.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

it("makes real system calls, and names the error of the first that fails", () => {
  const store = new Store(temporaryFolder());
  const close = (argument) => ({ name: "close", number: 3, argument });
  expect(refusalOf([close(0)], store)).toBeUndefined();
  expect(refusalOf([close(0), close(0), close(1)], store)).toBe("close gives EBADF");
});

it("names only the setting that forbids namespaces, where one shows", () => {
  const sysctls = temporaryFolder();
  expect(enablingNamespaces(sysctls)).toMatch(/max_user_namespaces.*userns_clone.*apparmor/);
  mkdirSync(join(sysctls, "kernel"));
  writeFileSync(join(sysctls, "kernel/apparmor_restrict_unprivileged_userns"), "1\n");
  expect(enablingNamespaces(sysctls)).toMatch(/sysctl -w kernel.apparmor_restrict_unprivileged_userns=0$/);
});
