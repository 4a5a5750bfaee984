import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { repository, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

/** The examples of the library's page, by file name. */
export const examples = Object.fromEntries(
  [...readFileSync(join(repository, "docs/library.md"), "utf8").matchAll(/```js\n\/\/ (\S+)\n(.*?)```/gs)].map(
    ([, name, text]) => [name, text],
  ),
);

/** A folder outside the checkout in which `gpuenv` and `vitest` can be imported. */
export function consumerFolder() {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(repository, join(folder, "node_modules/gpuenv"));
  symlinkSync(join(repository, "node_modules/vitest"), join(folder, "node_modules/vitest"));
  return folder;
}

/** Runs a script in a Node.js of its own, which has to exit by itself. */
export function runScript(text, { cwd = consumerFolder(), env = {} } = {}) {
  writeFileSync(join(cwd, "script.mjs"), text);
  const options = { cwd, env: { ...testEnvironment, ...env }, stdin: "ignore", reject: false, timeout: 200_000 };
  return execa(process.execPath, ["script.mjs"], options);
}

/**
 * Runs `body` with `gpuenv` open, and gives what it returns. `left` is what still holds the process up, and the signal
 * handlers, just after `close()`.
 */
export async function withLibrary(body, options) {
  const { stdout, stderr, exitCode } = await runScript(
    `import { open, GpuenvError } from "gpuenv";
    const holdings = () => [
      ...process.getActiveResourcesInfo(),
      ...process.eventNames().filter((name) => /^SIG|^exit$/.test(String(name))).flatMap((name) => process.listeners(name).map(() => name)),
    ];
    process.stdout, process.stderr;
    const before = holdings();
    let onProgress = () => {};
    const gpuenv = await open({ onProgress: (event) => onProgress(event) });
    const result = await (async () => { ${body} })();
    await gpuenv.close();
    await new Promise((resolve) => setTimeout(resolve, 20));
    await new Promise(setImmediate);
    const left = holdings();
    for (const name of before) if (left.includes(name)) left.splice(left.indexOf(name), 1);
    console.log(JSON.stringify({ result, left }));`,
    options,
  );
  if (exitCode !== 0 || stderr !== "") throw new Error(`the script ended with ${exitCode}: ${stderr}`);
  return JSON.parse(stdout);
}
