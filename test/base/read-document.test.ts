import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readLockFile } from "../../src/lock/lock-file.ts";
import { readProjectFile } from "../../src/project/project-file.ts";
import { gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";

const laughs = Array.from(
  { length: 9 },
  (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`).join(", ")}]`,
).join("\n");

const overLimits = [
  ["huge", `# ${"x".repeat(5 << 20)}`, /larger than the limit of \d+ KiB/],
  ["deeply nested", `${"[".repeat(20_000)}${"]".repeat(20_000)}`, /deeper than the limit of 32/],
  [
    "deeply indented",
    Array.from({ length: 200 }, (_, n) => `${" ".repeat(n)}a:`).join("\n"),
    /deeper than the limit of 32/,
  ],
  ["full of aliases", `a: &a x\nb: [${Array(5000).fill("*a").join(",")}]`, /more aliases than the limit of 100/],
  ["an alias bomb", `k0: &k0 x\n${laughs}`, /aliases expand past the limit of 100/],
];

describe.each([
  ["gpuenv.yaml", readProjectFile],
  ["gpuenv.lock", readLockFile],
])("%s", (name, read) => {
  it.each(overLimits)("is refused quickly when %s", async (_, text, expected) => {
    const file = join(temporaryFolder(), name);
    writeFileSync(file, text);
    const started = performance.now();
    await expect(read(file)).rejects.toMatchObject({ exitStatus: 2, message: expect.stringMatching(expected) });
    expect(performance.now() - started).toBeLessThan(3000);
  });

  it("is refused when it is no regular file", async () => {
    await expect(read("/dev/zero")).rejects.toThrow("not a regular file");
  });
});

describe.each(["gpuenv.yaml", "gpuenv.lock", "stacks/mine.yaml"])("the command, given a %s", (name) => {
  it.each(overLimits)("that is %s, names it and the limit, and leaves it whole", async (_, text, expected) => {
    const cwd = temporaryFolder();
    const file = join(cwd, name);
    mkdirSync(join(cwd, "stacks"));
    writeFileSync(join(cwd, "gpuenv.yaml"), "gpu: rx580\n");
    writeFileSync(file, text);
    const { exitCode, json } = await gpuenvJson(["build"], { cwd, env: { GPUENV_PROFILES: cwd } });
    expect(exitCode).toBe(2);
    expect(json.error.message).toContain(name);
    expect(json.error.message).toMatch(expected);
    expect(readFileSync(file, "utf8")).toBe(text);
  });
});
