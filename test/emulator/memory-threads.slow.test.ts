// The card's address space, while another thread takes pages away.
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { repository } from "../support/gpuenv.ts";
import { compile, folder } from "./emulate.ts";

const emulator = join(repository, "images/emulator");
let program;
beforeAll(async () => {
  const sources = ["address-space.c", "accessors.c"].map((name) => join(emulator, "memory", name));
  program = await compile("programs/unmap-race.c", "-pthread", "-I", emulator, ...sources);
});
const run = (scenario) => execa(program, [scenario], { cwd: folder, reject: false });

test("unmapping waits for a wave that is using the page", async () => {
  expect((await run("race")).exitCode).toBe(0);
});

test("a page that goes without being unmapped is a fault, and no crash", async () => {
  expect((await run("careless")).exitCode).toBe(87);
});

test("the program's own crashes stay its own", async () => {
  expect((await run("handler")).exitCode).toBe(42);
  expect((await run("crash")).signal).toBe("SIGSEGV");
});
