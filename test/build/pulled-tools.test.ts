import { expect, it, vi } from "vitest";
import { Failure } from "../../src/base/errors.ts";
import { toolsForPulled } from "../../src/build/host-tools/pulled-tools.ts";
import { Store } from "../../src/store/store.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

it("starts a pulled image with its own tools only while gpuenv's cannot be had, and asks the mirror once", async () => {
  const services = { store: new Store(temporaryFolder()), reporter: { warn: vi.fn() } };
  const folderWith = (tools) => toolsForPulled(tools, services).folder("common", "/image");
  const offline = { has: async () => false, folder: vi.fn().mockRejectedValue(new Failure("offline", "no mirror")) };
  expect([await folderWith(offline), await folderWith(offline)]).toEqual(["/image", "/image"]);
  expect(offline.folder).toHaveBeenCalledOnce();
  expect(services.reporter.warn).toHaveBeenCalledWith(expect.stringMatching(/own bubblewrap.*no mirror/));
  expect(await folderWith({ has: async () => true, folder: async () => "/tools" })).toBe("/tools");
});
