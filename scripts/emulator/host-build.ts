// Builds programs that call the emulator's core directly, with this machine's gcc. They need a libLLVM to run.
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

const emulator = fileURLToPath(new URL("../../images/emulator", import.meta.url));

/** Compiles the emulator into `folder`, and returns a function that links one C file with it. */
export async function buildCore(folder: string, flags = ""): Promise<(source: string) => Promise<string>> {
  // The front ends are left out, since they need newer kernel headers than this machine may have.
  const frontEnds = ["kfd", "drm"].map((name) => join(emulator, name));
  cpSync(emulator, join(folder, "emulator"), { recursive: true, filter: (path) => !frontEnds.includes(path) });
  mkdirSync(join(folder, "simulators/kfd"), { recursive: true });
  await execa("sh", ["emulator/build.sh", "out"], { cwd: folder, env: { CFLAGS: flags } });
  const objects = readdirSync(join(folder, "objects"));
  return async (source) => {
    const program = join(folder, basename(source, ".c"));
    const options = ["-O2", "-D_GNU_SOURCE", "-pthread", `-I${emulator}`, "-o", program];
    await execa("gcc", [...options, source, ...objects, "-lm"], { cwd: join(folder, "objects") });
    return program;
  };
}
