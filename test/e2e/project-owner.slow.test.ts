import { chmodSync, chownSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";

const stranger = 4321;

/** A folder like /tmp with a project in it, of which these parts are another user's. */
function sharedFolder(...foreign) {
  const folder = temporaryFolder();
  chmodSync(folder, 0o1777);
  mkdirSync(join(folder, "mine"));
  for (const name of new Set(["gpuenv.yaml", ...foreign])) {
    if (name !== ".") writeFileSync(join(folder, name), "gpu: vega56\n");
    if (foreign.includes(name)) chownSync(join(folder, name), stranger, stranger);
  }
  const outcome = async (env = {}) => {
    const { json } = await gpuenvJson(["plan"], { cwd: join(folder, "mine"), env: { SUDO_UID: "", ...env } });
    return json.error?.code ?? json.profile;
  };
  return { folder, outcome };
}

describe("another user's project", () => {
  it.each(["gpuenv.yaml", "gpuenv.lock", "."])("is refused when %s is theirs", async (name) => {
    expect(await sharedFolder(name).outcome()).toBe("foreign-project");
  });

  it("is one's own under sudo", async () => {
    const { outcome } = sharedFolder(".", "gpuenv.yaml");
    expect([await outcome({ SUDO_UID: `${stranger}` }), await outcome({ SUDO_UID: "7" })]).toEqual([
      "gfx900",
      "foreign-project",
    ]);
  });

  it("is used where the user has called its folder safe", async () => {
    const { folder, outcome } = sharedFolder("gpuenv.yaml");
    for (const safe of [`/absent:${folder}/`, `${dirname(folder)}/*`, "*"])
      expect(await outcome({ GPUENV_SAFE_FOLDERS: safe }), safe).toBe("gfx900");
    for (const other of [dirname(folder), `${folder}/*/x`, ".."])
      expect(await outcome({ GPUENV_SAFE_FOLDERS: other }), other).toBe("foreign-project");

    const env = { XDG_CONFIG_HOME: temporaryFolder() };
    await gpuenv(["config", "set", "safeFolders", folder], { env, reject: true });
    expect(await outcome(env)).toBe("gfx900");
  });
});
