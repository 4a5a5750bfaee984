import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { emulate, folder } from "../emulator/emulate.ts";
import { repository } from "../support/gpuenv.ts";

const shell = (script) => emulate("gfx900", "rocm", ["sh", "-ec", script], { flags: ["--need", "hip"] });
const targetsIn = (name) => new Set(readFileSync(join(folder, name), "latin1").match(/(?<=amdhsa--)gfx\w+/g));

// Each file gives the library a bundle. The exception needs the tables that lie behind the bundles.
const part = (name, value) => `
#include <hip/hip_runtime.h>
static __global__ void store(int *to) { *to = ${value}; }
extern "C" int ${name}() {
  int *place, result = 0;
  (void)hipMalloc(&place, sizeof result);
  store<<<1, 1>>>(place);
  (void)hipMemcpy(&result, place, sizeof result, hipMemcpyDeviceToHost);
  try { throw result; } catch (int thrown) { return thrown; }
}`;
const main = `int printf(const char *, ...), first(void), second(void);
int main(void) { printf("%d %d", first(), second()); }`;

beforeAll(async () => {
  const files = { "first.hip": part("first", 11), "second.hip": part("second", 22), "main.c": main };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  copyFileSync(join(repository, "images/hip/keep-targets.pl"), join(folder, "keep-targets.pl"));
  const { exitCode, stderr } = await shell(`
    hipcc -fPIC -shared --offload-arch=gfx803 --offload-arch=gfx900:xnack- --offload-arch=gfx90a *.hip -o libparts.so
    hipcc -x c main.c -L. -lparts -o main`);
  expect(exitCode, stderr).toBe(0);
});

const cutAndRun = (target) =>
  shell(`mkdir ${target}; cp libparts.so ${target}
    echo ${target}/libparts.so | perl keep-targets.pl ${target}; LD_LIBRARY_PATH=${target} ./main`);

it("leaves a smaller library whose kernels all still run", async () => {
  const { stdout, stderr } = await cutAndRun("gfx900");
  expect(stdout, stderr).toBe("11 22");
  expect([...targetsIn("libparts.so")]).toEqual(["gfx803", "gfx900", "gfx90a"]);
  expect([...targetsIn("gfx900/libparts.so")]).toEqual(["gfx900"]);
  const size = (name) => statSync(join(folder, name)).size;
  expect(size("libparts.so") - size("gfx900/libparts.so")).toBeGreaterThanOrEqual(4 * 4096);
});

it("runs no kernel once the card's own code is cut out", async () => {
  expect((await cutAndRun("gfx90a")).stdout).toBe("0 0");
});

it("passes over links, folders, missing files, other libraries and what it has cut", async () => {
  const { exitCode, stderr } = await shell(`mkdir rest rest/folder.so; cd rest
    cp ../libparts.so /usr/lib/x86_64-linux-gnu/libz.so.1 .; ln -s ../libparts.so link.so; seq 5000 >script.so
    echo libparts.so | perl ../keep-targets.pl gfx900
    sha256sum libparts.so libz.so.1 link.so script.so >sums
    { ls; echo missing.so; } | perl ../keep-targets.pl gfx900
    sha256sum --check sums`);
  expect(exitCode, stderr).toBe(0);
});
