// npm runs this when gpuenv is installed from its source. For `npm install --global .` it fetches no dependencies
// first, so this script needs none, and fetches them where they are missing.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

function run(program, args) {
  // Standard output is left to npm, whose `pack` prints the tarball's name there.
  const { status, error } = spawnSync(program, args, { stdio: ["ignore", 2, 2] });
  if (error) console.error(`cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

// The outer npm passes its own settings down, so those that would send the packages elsewhere are set again.
if (process.env.npm_config_global === "true" || !existsSync("node_modules/tsx")) {
  const here = ["--global=false", "--location=project", "--prefix=.", "--dry-run=false"];
  run("npm", ["ci", ...here, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
run("npm", ["run", "--silent", "--global=false", "--location=project", "--prefix=.", "build"]);
