// Runs single instructions on a wave whose every register and byte is known, and checks all that they change.
//
// SGPRs start at 0, with all lanes active and M0 at its highest. Any other word starts as a mark plus its own offset in
// bytes: see vgprWord, localWord and memoryWord. Local memory has 4 KiB.
import { basename, join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { gpuenv, repository } from "../support/gpuenv.ts";
import { folder } from "./emulate.ts";
import { emulatorFolder } from "./object-files.ts";

/** The main buffer's second page starts a new 4 GiB. */
export const memoryAddress = 0x1fffff000;
/** The pages after the main buffer: another buffer, a read-only one, one that the host has protected, and none. */
export const pages = { next: 0x80000, readOnly: 0x81000, protected: 0x82000, missing: 0x83000 };

export const vgprWord = (register, lane) => 0xc0000000 + 4 * (64 * register + lane);
export const localWord = (offset) => 0xb0000000 + offset;
export const memoryWord = (offset) => 0xa0000000 + offset;

export const low = (offset) => (memoryAddress + offset) >>> 0;
export const high = (offset) => Math.floor((memoryAddress + offset) / 2 ** 32);
export const address = (offset) => [low(offset), high(offset)];
/** Consecutive words, as `word` gives them for their offsets. */
export const words = (count, word, offset) => Array.from({ length: count }, (_, index) => word(offset + 4 * index));
export const floatBits = (value) => new Uint32Array(new Float32Array([value]).buffer)[0];

const sgprs = { M0: 124, exec: 126, flat_scratch: 128 };

/**
 * A state is an object such as { s4: [1, 2], v0: (lane) => lane, m16: 7, l8: [1, 2] }, where m and l count bytes.
 * A list fills consecutive words or registers. A number fills the lanes of `filled`, and a function may skip lanes.
 */
function wordsOf(state, filled) {
  const found = new Map();
  for (const [name, content] of Object.entries(state)) {
    const [kind, start] = name in sgprs ? ["s", sgprs[name]] : [name[0], Number(name.slice(1))];
    const put = (index, value) => value === undefined || found.set(`${kind}${index}`, value >>> 0);
    const lanes = kind === "v" ? filled : [0];
    for (const lane of lanes)
      for (const [step, value] of [typeof content === "function" ? content(lane) : content].flat().entries())
        put(kind === "v" ? 64 * (start + step) + lane : (kind === "s" ? start : start / 4) + step, value);
  }
  return found;
}

function startingValue(place) {
  const index = Number(place.slice(1));
  return { s: 0, v: vgprWord(0, index), l: localWord(4 * index), m: memoryWord(4 * index) }[place[0]];
}

function readable(places) {
  const nameOf = (kind, index) =>
    kind === "v" ? `v${index >> 6}[${index % 64}]` : kind === "s" ? `s${index}` : `${kind}${4 * index}`;
  return Object.fromEntries(places.map(([place, value]) => [nameOf(place[0], +place.slice(1)), value.toString(16)]));
}

// The objects need the C library that they were compiled for.
const inBuildImage = async (command, options = {}) => {
  const image = ["--gpu", "rx580", "--stack", "clover", "--package", "gcc,libc6-dev", "--on", "simulated"];
  const volumes = [repository, await emulatorFolder()].flatMap((path) => ["--volume", `${path}:ro`]);
  const result = await gpuenv(["run", ...image, ...volumes, "--", ...command], { cwd: folder, ...options });
  expect(result.exitCode, result.stderr).toBe(0);
  return result.stdout;
};

let linked;

/** Links a C file of the repository with the emulator's core. The result runs in the images of Debian 13. */
export async function linkWithCore(source) {
  const program = `./${basename(source, ".c")}`;
  const script = `gcc -O1 -D_GNU_SOURCE -I "$0/images/emulator" -o ${program} -pthread \
    "$0/${source}" $(ls "$1"/emulator+*.o | grep -v '+drm+\\|+kfd+') -lm`;
  await inBuildImage(["sh", "-c", script, repository, join(await emulatorFolder(), "objects")]);
  return program;
}

async function assemble(target, lines) {
  const flags = ["-arch=amdgcn", `-mcpu=${target}`, "-show-encoding"];
  const { stdout } = await execa("llvm-mc-19", flags, { input: lines.join("\n") });
  return [...stdout.matchAll(/encoding: (\[.*\])/g)].map(([, list]) => {
    const bytes = new Uint8Array(20);
    bytes.set(list.match(/0x../g).map(Number));
    return [...new Uint32Array(bytes.buffer)];
  });
}

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

function settle({ given = {}, active, lanes: chosenLanes }, target) {
  const lanes = chosenLanes ?? (target.length > 6 ? 32 : 64);
  const activeLanes = active ?? upTo(lanes);
  const exec = [0, 1].map((half) => activeLanes.reduce((mask, n) => (n >> 5 === half ? mask | (1 << n) : mask), 0));
  return { lanes, activeLanes, start: wordsOf({ exec, M0: -1, ...given }, upTo(lanes)) };
}

/** Gives two lines for each case: one with the shortcuts for whole waves, and one without. */
async function runCases(target, cases) {
  linked ??= linkWithCore("test/emulator/programs/run-instruction.c");
  await linked;
  const codes = await assemble(
    target,
    cases.map(({ code }) => code),
  );
  const lines = cases.flatMap((each, index) => {
    const { lanes, start } = settle(each, target);
    const assignments = [...start].map((pair) => pair.join("="));
    return [0, 1].map((byLane) => [lanes, byLane, ...codes[index], ...assignments].join(" "));
  });
  const output = await inBuildImage(["./run-instruction", target], { input: `${lines.join("\n")}\n` });
  return output.split("\n");
}

/**
 * A case has `code`, and may have `given`, `active` (a list of lanes), `lanes` and `why`. It expects either `changes`,
 * a state whose numbers fill the active lanes, or a message that `stops` matches.
 */
export function testInstructions(target, cases) {
  describe(target, () => {
    let outputs;
    beforeAll(async () => {
      outputs = await runCases(target, cases);
      expect(outputs).toHaveLength(2 * cases.length);
    });
    for (const [index, each] of cases.entries())
      test(`${each.code}${each.why ? `: ${each.why}` : ""}`, () => {
        const { activeLanes, start } = settle(each, target);
        for (const line of outputs.slice(2 * index, 2 * index + 2)) {
          if (each.stops) {
            expect(line).toMatch(each.stops);
            continue;
          }
          expect(line).toMatch(/^(\w+=\d+ )*$/);
          const changed = [...line.matchAll(/(\w+)=(\d+)/g)].map(([, place, value]) => [place, Number(value)]);
          const expected = [...wordsOf(each.changes, activeLanes)].filter(
            ([place, value]) => value !== (start.get(place) ?? startingValue(place)),
          );
          expect(readable(changed)).toEqual(readable(expected));
        }
      });
  });
}

/** What stores leave: `wordsOfLane` gives [offset, value] pairs. Later lanes win. */
export function written(kind, lanes, wordsOfLane) {
  const list = typeof lanes === "number" ? upTo(lanes) : lanes;
  return Object.fromEntries(list.flatMap(wordsOfLane).map(([offset, value]) => [`${kind}${offset}`, value]));
}

export const oneLane = (code, given, changes, why = undefined) => ({ code, given, changes, why, active: [0] });
