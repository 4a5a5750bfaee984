// Which instructions the emulator lacks, and the script that lists those of a library.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { repository } from "../support/gpuenv.ts";
import { assemble, inStack, parseCard } from "./alu/machine.ts";
import { folder } from "./emulate.ts";
import { linkWithCore } from "./one-instruction.ts";

const range = (count, encodings) => Array.from({ length: count }, (_, opcode) => encodings(opcode)).flat();

/** Each opcode of each encoding, with registers of the kinds that it may want. */
function candidates(target) {
  const [v4, v8, v12] = [260, 264, 268];
  const sources = [[v4, v8, v12], [v4, v8], [v4, 8, 12], [v4, 8], [v4], [4], [4, 8]].map(
    ([first, second = 0, third = 0]) => first | (second << 9) | (third << 18),
  );
  const isRdna = target.length > 6;
  const [sop1, sop2, sopc, sopp] = [0xbe800000, 0x80000404, 0xbf000404, 0xbf800000];
  const [vop1, vopc, vop3, vop3p] = [0x7e000000, 0x7c000000, isRdna ? 0xd4000000 : 0xd0000000, 0xcc004000];
  return [
    ...range(128, (opcode) => [[sop2 | (opcode << 23)], [sopc | (opcode << 16)], [sopp | (opcode << 16)]]),
    ...range(256, (opcode) => [[sop1 | (opcode << 8)], [vop1 | (opcode << 9) | v4], [vopc | (opcode << 17)]]),
    ...range(62, (opcode) => [[(opcode << 25) | v4]]),
    ...range(1024, (opcode) => sources.map((word) => [vop3 | (opcode << 16), word])),
    ...range(isRdna ? 128 : 0, (opcode) => sources.map((word) => [vop3p | (opcode << 16), word | (3 << 27)])),
  ];
}

const graphics = ["v_interp", "v_screen_partition"];
const subvectors = ["s_subvector_loop"];
const namedBarriers = ["s_barrier_init", "s_barrier_join", "s_barrier_leave", "s_get_barrier", "s_wakeup_barrier"];
const lackingByCard = [
  ...["gfx803", "gfx900", "gfx906", "gfx908", "gfx90a"].map((card) => [card, graphics]),
  ...["gfx1010", "gfx1012", "gfx1030"].map((card) => [card, [...graphics, ...subvectors]]),
  ["gfx1100", subvectors],
  ["gfx1150", subvectors],
  ["gfx1201", [...namedBarriers, "s_alloc_vgpr", "v_swmmac"]],
];

let lister;
beforeAll(async () => {
  lister = await linkWithCore("scripts/emulator/list-gaps.c");
});

// Their releases of LLVM differ, and so may the names of instructions. That of rocm-5 is older than gfx12.
describe.each(["rocm-5", "clover", "rocm"])("every scalar and vector opcode that the LLVM of %s knows", (stack) => {
  const cards = lackingByCard.filter(([card]) => stack !== "rocm-5" || card !== "gfx1201");
  test.each(cards)("on %s runs, but for %j", async (card, lacking) => {
    const { target, lanes } = parseCard(card);
    const nop = 0xbf800000; // for those that take a literal
    const lines = candidates(target).map((words) => `.long ${[...words, nop].map((word) => word >>> 0)}`);
    const input = readFileSync(await assemble(card, lines.join("\n")));
    const { stdout, exitCode } = await inStack(stack, [lister, target, lanes], { input });
    expect(exitCode).toBe(0);
    const invalid = /\/\*|^v_(cndmask|\w+(c|b|brev)_(co_)?u32|\w+_ci_).*, v\[?12/; // such as a mask in a VGPR
    const gaps = stdout.split("\n").filter((gap) => /^[sv]_/.test(gap) && !invalid.test(gap));
    expect(gaps.filter((gap) => !lacking.some((prefix) => gap.startsWith(prefix)))).toEqual([]);
    expect(Number(stdout.split("\n").at(-1))).toBeGreaterThan(lines.length);
  });
});

describe("missing-instructions.ts", () => {
  const script = (...words) =>
    execa("npx", ["tsx", "scripts/emulator/missing-instructions.ts", ...words], { cwd: repository, reject: false });

  test("finds code within a library, plain or compressed, and names what is lacking", async () => {
    const objectOf = async (card, text) => readFileSync(`${await assemble(card, text)}.o`);
    const input = await objectOf("gfx900", "v_screen_partition_4se_b32 v0, v1\ns_endpgm");
    const { stdout: packed } = await execa("zstd", { input, encoding: "buffer", stripFinalNewline: false });
    const header = Buffer.from("CCOB\x02\0\x01".padEnd(24, "\0"));
    header.writeUInt32LE(header.length + packed.length, 8);
    const library = join(folder, "library.so");
    writeFileSync(library, Buffer.concat([Buffer.alloc(7), await objectOf("gfx803", "s_endpgm"), header, packed]));
    const { stdout, exitCode } = await script(library);
    expect(stdout).toMatch(/^gfx803: 1 instructions, 0 lacking\ngfx900: 2 instructions, 1 lacking\n +1 +v_screen_/);
    expect(exitCode).toBe(1);
  });

  test("says so if there is no code", async () => {
    const { stderr, exitCode } = await script("--target", "gfx803", "package.json");
    expect([exitCode, stderr]).toEqual([2, "Those files hold no code for gfx803."]);
  });
});
