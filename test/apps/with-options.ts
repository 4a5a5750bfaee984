import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { temporaryFolder } from "../support/gpuenv.ts";

/** Flags for `run`, under which the program at `path` gets these options at the end of every call by its name. */
export function withOptions(path, options) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, basename(path)), `#!/bin/sh\nexec ${path} "$@" ${options}\n`, { mode: 0o755 });
  return ["--volume", `${folder}:/wrappers:ro`, "--env", "PATH=/wrappers:/opt/venv/bin:/usr/bin"];
}
