// Reads the tables of cases in this folder. A line is `CODE | INPUTS | RESULTS`, and `on CARDS` heads a section.
//
// Inputs and results are REGISTER=VALUE. A value is an integer, or a float with f, h or d after it. One with d or L
// fills a pair of registers. `v0@5` is lane 5 alone, and `nan` is any NaN of f32. `mode` is the MODE register.
// At first v7 holds the lane's number, and v0 and s0 hold 0xaaaaaaaa. `VCC` in code is vcc or vcc_lo, as the lanes need.
import { readFileSync } from "node:fs";
import { parseCard, show } from "./machine.ts";

const cardSets = {
  gcn: ["gfx803", "gfx900"],
  rdna: ["gfx1030", "gfx1100", "gfx1201"],
  all: ["gfx803", "gfx900", "gfx1030", "gfx1100", "gfx1201"],
};

/** Only for numbers that a half holds exactly, and that are normal or zero. */
function halfBits(value) {
  const [bits] = new Uint32Array(Float32Array.of(value).buffer);
  return ((bits >>> 16) & 0x8000) | (value === 0 ? 0 : ((bits & 0x7fffffff) >>> 13) - (112 << 10));
}

function words(text) {
  if (/^-?(0x[\da-f]+|\d+)L?$/.test(text)) {
    const value = BigInt(text.replace(/[-L]/g, "")) * (text.startsWith("-") ? -1n : 1n);
    return [...new Uint32Array(BigInt64Array.of(value).buffer)].slice(0, text.endsWith("L") ? 2 : 1);
  }
  const value = Number(text.slice(0, -1).replace("inf", "Infinity"));
  if (Number.isNaN(value) || !/[fhd]$/.test(text)) throw new Error(`${text} is not a value`);
  if (text.endsWith("h")) return [halfBits(value)];
  return [...new Uint32Array((text.endsWith("d") ? Float64Array : Float32Array).of(value).buffer)];
}

function assignments(text) {
  return (text.match(/\S+/g) ?? []).flatMap((assignment) => {
    const [place, value] = assignment.split("=");
    const [first, lane] = place.split("@");
    const second = first.replace(/\d+$/, (number) => `${Number(number) + 1}`).replace("_lo", "_hi");
    const values = value === "nan" ? [Number.NaN] : words(value);
    return values.map((word, index) => ({ register: index ? second : first, lane, word }));
  });
}

function setting({ register, word }) {
  if (register === "mode") return `s_setreg_imm32_b32 hwreg(1), ${word}`;
  if (register === "scc") return `s_cmp_eq_u32 1, ${word}`;
  return `${/^v\d/.test(register) ? "v" : "s"}_mov_b32 ${register}, ${word}`;
}

/** Returns the cases of a table, by card. */
export function readCases(name) {
  const byCard = new Map();
  let cards = [];
  for (const line of readFileSync(new URL(`${name}.txt`, import.meta.url), "utf8").split("\n")) {
    if (line.startsWith("on ")) cards = line.match(/(?<= )\S+/g).flatMap((word) => cardSets[word] ?? word);
    if (!line || line.startsWith("#") || line.startsWith("on ")) continue;
    const [code, inputs, results] = line.split(/ \|(?= )/);
    const start = assignments(`v0=0xaaaaaaaa s0=0xaaaaaaaa ${inputs}`).map(setting);
    const kernel = ["v_mov_b32 v7, v0", ...start, code, show].join(";");
    for (const card of cards) {
      const mask = parseCard(card).lanes === "32" ? "vcc_lo" : "vcc";
      byCard.set(card, [...(byCard.get(card) ?? []), { line, kernel: kernel.replaceAll("VCC", mask), results }]);
    }
  }
  return byCard;
}

/** Says how the registers differ from a case's results. */
export function differences({ line, results }, registers) {
  const expected = assignments(results);
  if (expected.length === 0) throw new Error(`${line} expects nothing`);
  return expected.flatMap(({ register, lane, word }) => {
    const lanes = lane === undefined ? registers[register] : [registers[register][lane]];
    const isRight = (found) => (Number.isNaN(word) ? (found & 0x7fffffff) > 0x7f800000 : found === word);
    const wrong = lanes.filter((found) => !isRight(found));
    return wrong.length ? [`${line}: ${register}${lane ? `@${lane}` : ""} is 0x${wrong[0]?.toString(16)}`] : [];
  });
}
