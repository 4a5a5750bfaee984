// Writes OpenCL kernels at random, for programs/run-kernels.c. They use only what OpenCL defines to the last bit:
// no division by zero, no signed overflow, no races, and no reals that are infinite, denormal or approximated.
import fc from "fast-check";

const sizes = { char: 1, short: 2, int: 4, long: 8 };
const unsignedTypes = Object.keys(sizes).map((name) => `u${name}`);
const variables = { uchar: ["c0"], ushort: ["s0", "s1"], uint: ["i0", "i1", "i2", "i3", "i4"], ulong: ["l0", "l1"] };
const reals = ["f0", "f1", "f2"];

// A and B are expressions of the unsigned type U, and S is its signed twin. W is U, widened to 32 bits at least.
const integerForms = [
  ..."+ - * & | ^".split(" ").map((operator) => `(W)A ${operator} (W)B`),
  ..."< <= == !=".split(" ").flatMap((operator) => [`A ${operator} B`, `(S)A ${operator} (S)B`]),
  ..."min max add_sat sub_sat hadd rhadd mul_hi".split(" ").flatMap((name) => [`${name}(A, B)`, `${name}((S)A, (S)B)`]),
  ...["(W)A << B", "(W)A >> B", "(S)A >> B", "rotate(A, B)", "~A", "clz(A)", "popcount(A)", "abs_diff(A, B)"],
  ...["A / (B | 1)", "A % (B | 1)", "(S)A / (S)(B >> 1 | 1)", "(S)A % (S)(B >> 1 | 1)", "A / 7", "(S)A / -5"],
  ...["bitselect(A, B, C)", "(W)A * (W)B + C", "A > B ? A : C", "(W)A >> 3 & 31", "max(min(A, B), C)"],
  ...["mad24((uint)A & 0xffffff, (uint)B & 0xffffff, (uint)C)", "mul24((int)(short)A, (int)(char)B)"],
];

// X and Y are reals, and N is an integer.
const realForms = [
  ...["X + Y", "X - Y", "X * Y", "-X * fabs(Y)", "fma(X, Y, Z)", "fmin(X, Y)", "fmax(X, Y)", "X < Y ? X : Z"],
  ...["floor(X)", "ceil(X)", "trunc(X)", "rint(X)", "copysign(X, Y)", "clamp(X, -1.0f, 2.0f)", "X * 0.5f + 4.0f"],
  ...["(float)(int)N * 0x1p-22f", "(float)N * 0x1p-24f", "(float)(uchar)(N >> 8)", "(float)(short)N"],
];

const preamble = `#pragma OPENCL FP_CONTRACT OFF
// Keeps a real in a range where two more operations stay normal, and turns -0 into 1.
// It must not branch: Mesa 25.0's nir_opt_phi_precision turns "c ? (float)a_short : 1.0f" into 15360 for radeonsi.
float tame(float x) { return select(1.0f, x, (fabs(x) >= 0x1p-12f) & (fabs(x) <= 0x1p12f)); }
constant uint primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
`;

function writeKernel(name, seed) {
  const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  const below = (limit) => draws.pop() % limit;
  const pick = (choices) => choices[below(choices.length)];
  const times = (count, make) => Array.from({ length: count }, make).join("\n");

  function load(type, depth) {
    const [stored, bytes] = pick(Object.entries(sizes));
    const place = `(${pick(["", "u"])}${stored} *)`;
    const index = pick([integer("uint", depth), integer("uint", depth), "id", "group", `id / ${1 + below(16)}`]);
    return pick([
      `((global ${place.slice(1)}in)[${index} % ${24576 / bytes}]`,
      `((local ${place.slice(1)}shared)[${index} % ${768 / bytes}]`,
      `(${place}own)[${index} % ${192 / bytes}]`,
      `vload${pick([2, 3, 4])}(0, in + ${index} % 6000).s${below(2)}`,
      `primes[${index} % 8]`,
    ]).replace(/^/, `(${type})`);
  }

  function integer(type, depth) {
    const choice = depth === 0 ? 11 + below(9) : below(20);
    if (choice < 8) {
      const words = { U: type, S: type.slice(1), W: type === "ulong" ? type : "uint" };
      const form = pick(integerForms).replace(/\b[ABCUSW]\b/g, (word) => words[word] ?? integer(type, depth - 1));
      return `((${type})(${form}))`;
    }
    if (choice === 8) return `((${type})(int)(${real(depth - 1)} * 1000.0f))`;
    if (choice < 11) return `(${load(type, depth - 1)})`;
    if (choice === 11) return `((${type})${pick([below(65), below(2 ** 31), -below(17), "id"])})`;
    const from = choice < 15 ? pick(unsignedTypes) : type;
    return `((${type})(${from.slice(below(2))})${pick(variables[from])})`;
  }

  function real(depth) {
    if (depth === 0 || below(4) === 0) return pick(reals);
    const operand = (word) => (word === "N" ? integer("uint", depth - 1) : real(depth - 1));
    return `tame(${pick(realForms).replace(/\b[XYZN]\b/g, operand)})`;
  }

  function statement(depth) {
    const type = pick(unsignedTypes);
    const block = () => `{\n${times(1 + below(3), () => statement(depth - 1))}\n}`;
    const simple = [
      () => `${pick(variables[type])} += ${integer(type, 3)};`,
      () => `${pick(variables.uint)} ^= ${integer("uint", 3)};`,
      () => `${pick(reals)} = tame(${pick(reals)} + ${real(2)});`,
      () => `((${type} *)own)[${integer("uint", 1)} % ${192 / sizes[type.slice(1)]}] = ${integer(type, 2)};`,
      () => {
        // Each counter has one operation, so the order of the work-items does not matter.
        const counter = below(4);
        const counters = pick(["out + 6144", "counters"]);
        return `atomic_${["add", "xor", "max", "or"][counter]}(${counters} + ${counter}, ${integer("uint", 1)});`;
      },
    ];
    const compound = [
      () => `if (${integer(type, 1)} & ${1 << below(4)}) ${block()} else ${block()}`,
      () => `for (uint turns = ${integer("uint", 1)} % 5; turns; turns--) ${block()}`,
    ];
    return pick(depth === 0 ? simple : [...simple, ...compound])();
  }

  // Local memory changes only between two barriers, and each work-item writes its own part.
  function exchange() {
    const type = pick(unsignedTypes);
    const count = 8 / sizes[type.slice(1)];
    return `{ ${type} value = ${integer(type, 2)};
barrier(CLK_LOCAL_MEM_FENCE);
((local ${type} *)shared)[get_local_id(0) * ${count} + ${integer("uint", 0)} % ${count}] = value;
barrier(CLK_LOCAL_MEM_FENCE); }`;
  }

  // The any_ types may alias, so one array can be read in several widths.
  const body = times(4, () => `${times(4, () => statement(2))}\n${exchange()}`);
  return `kernel void ${name}(global const uint *in, global uint *out) {
local ulong shared[96];
local uint counters[4];
uint id = get_global_id(0), group = get_group_id(0);
uint16 given = vload16(id, in);
uchar c0 = given.s0;
ushort s0 = given.s1, s1 = given.s2;
uint i0 = given.s3, i1 = given.s4, i2 = given.s5, i3 = given.s6, i4 = given.s7;
ulong l0 = as_ulong(given.s89), l1 = as_ulong(given.sab), own[24];
float f0 = tame((int)given.sc * 0x1p-24f), f1 = tame(given.sd * 0x1p-28f), f2 = tame((short)given.se);
for (uint i = 0; i < 24; i++) own[i] = l0 * i + l1;
shared[get_local_id(0)] = l0 ^ l1;
if (get_local_id(0) < 4) counters[get_local_id(0)] = 0;
barrier(CLK_LOCAL_MEM_FENCE);
${body.replace(/\((local |global )?(u?\w+) \*\)/g, "($1any_$2 *)")}
vstore16((uint16)(c0, s0, s1, i0, i1, i2, i3, i4, as_uint2(l0), as_uint2(l1), as_uint3((float3)(f0, f1, f2)),
                  counters[id % 4] + (uint)own[i0 % 24]), id, out);
}`;
}

/** The source of kernel_0, kernel_1…, one for each seed. */
export function randomKernels(seeds) {
  const aliases = Object.keys(sizes)
    .flatMap((name) => [name, `u${name}`])
    .map((type) => `typedef ${type} __attribute__((may_alias)) any_${type};`);
  return [preamble, ...aliases, ...seeds.map((seed, index) => writeKernel(`kernel_${index}`, seed))].join("\n");
}
