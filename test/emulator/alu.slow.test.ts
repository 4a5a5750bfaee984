// The scalar and vector instructions, waves and work-groups, on machine code from LLVM's assembler.
import { beforeAll, describe, expect, test } from "vitest";
import { differences, readCases } from "./alu/cases.ts";
import { machineFor, runKernels, shippedMachine, show } from "./alu/machine.ts";

// The shipped build picks this processor's vector instructions, so the other two kinds are built apart.
const machines = {};
beforeAll(async () => {
  machines.shipped = await shippedMachine();
  for (const processor of ["x86-64", "x86-64-v3"]) machines[processor] = await machineFor(processor);
});

const run = (card, kernel, options) => runKernels(machines.shipped, card, [kernel], options);

describe.each(["shipped", "x86-64", "x86-64-v3"])("%s code", (kind) => {
  describe.each(["scalar", "integers", "floats", "lanes"])("edge values: %s", (table) => {
    test.each([...readCases(table)])("%s", async (card, cases) => {
      const kernels = cases.map(({ kernel }) => kernel);
      const { stderr, shown } = await runKernels(machines[kind], card, kernels);
      expect(stderr).toBe("");
      expect(cases.flatMap((one, index) => differences(one, shown[index]))).toEqual([]);
    });
  });

  // Random bits cover every exponent, so the quotients overflow, underflow and are denormal too.
  test.each([
    ["f32", Float32Array, 1],
    ["f64", Float64Array, 2],
  ])("the compiler's division of %s is exact", async (type, Floats, words) => {
    const [top, bottom, quotient, d, n, r, e, q] = [0, 2, 4, 10, 12, 14, 16, 18].map((first) =>
      words === 1 ? `v${first}` : `v[${first}:${first + 1}]`,
    );
    const random = (register) =>
      `v_mul_lo_u32 v8, v8, s1; v_add_u32 v8, 1, v8; v_lshrrev_b32 v9, 15, v8; v_xor_b32 v9, v8, v9
       v_mul_lo_u32 ${register}, v9, s1`;
    const refine = `v_fma_${type} ${e}, -${d}, ${r}, 1.0; v_fma_${type} ${r}, ${e}, ${r}, ${r}`;
    const residue = `v_fma_${type} ${e}, -${d}, ${q}, ${n}`;
    const kernel = `v_mov_b32 v8, v0; s_mov_b32 s1, 0x2c9277b5; s_movk_i32 s0, 600
      again: ${["v0", "v1", "v2", "v3"].map(random).join(";")}
      v_div_scale_${type} ${d}, s[2:3], ${bottom}, ${bottom}, ${top}
      v_div_scale_${type} ${n}, vcc, ${top}, ${bottom}, ${top}
      v_rcp_${type} ${r}, ${d}; ${refine}; ${words === 2 ? refine : ""}; v_mul_${type} ${q}, ${n}, ${r}
      ${words === 1 ? `${residue}; v_fma_f32 ${q}, ${e}, ${r}, ${q}` : ""}; ${residue}
      v_div_fmas_${type} ${q}, ${e}, ${r}, ${q}; v_div_fixup_${type} ${quotient}, ${q}, ${bottom}, ${top}
      ${show}; s_sub_u32 s0, s0, 1; s_cbranch_scc0 again`;
    const { shown } = await runKernels(machines[kind], "gfx900", [kernel]);
    const divisions = shown.flatMap((registers) =>
      registers.v0.map((_, lane) =>
        [0, 2, 4].map(
          (at) => new Floats(Uint32Array.of(registers[`v${at}`][lane], registers[`v${at + 1}`][lane]).buffer)[0],
        ),
      ),
    );
    expect(divisions).toHaveLength(601 * 64);
    expect(divisions.filter(([x, y, found]) => !Object.is(Floats.of(x / y)[0], found)).slice(0, 5)).toEqual([]);
  });
});

test("a wrong result in a table is noticed", async () => {
  const { shown } = await run("gfx803", `v_mov_b32 v1, v0; ${show}`);
  expect(differences({ line: "move", results: "v1@3=3 v1=0" }, shown[0])).toEqual(["move: v1 is 0x1"]);
});

describe("work-groups", () => {
  test.each([
    ["gfx900", "s_barrier"],
    ["gfx1030", "s_barrier"],
    ["gfx1201", "s_barrier_signal -1; s_barrier_wait -1"],
  ])("on %s, a barrier waits for the waves that have not ended", async (card, barrier) => {
    const kernel = `v_readfirstlane_b32 s0, v0; s_cmp_ge_u32 s0, 192; s_cbranch_scc1 end
      v_lshlrev_b32 v1, 2, v0; ds_write_b32 v1, v0; ${barrier}; v_xor_b32 v1, 512, v1; ds_read_b32 v2, v1; ${show}; end:`;
    const { shown } = await run(card, kernel, { items: 256 });
    expect(shown.find(({ s0 }) => s0[0] === 0).v2[5]).toBe(133);
  });

  test("a wave that spins lets the others of its group run", async () => {
    const kernel = `v_readfirstlane_b32 s0, v0; v_mov_b32 v1, 0; s_cmp_eq_u32 s0, 0; s_cbranch_scc1 spin
      ds_write_b32 v1, v1; s_endpgm
      spin: ds_read_b32 v2, v1; v_cmp_ne_u32 vcc, 0, v2; s_cbranch_vccnz spin; ${show}`;
    expect((await run("gfx900", kernel, { items: 128 })).shown).toHaveLength(1);
  });

  test("more groups than threads can wait for each other", async () => {
    const kernel = `s_mov_b64 exec, 1; v_mov_b32 v1, 1; global_atomic_add v0, v1, s[8:9]
      wait: s_sleep 1; global_load_dword v2, v0, s[8:9] glc; v_cmp_gt_u32 vcc, 12, v2; s_cbranch_vccnz wait; ${show}`;
    const { shown } = await run("gfx900", kernel, { groups: 12, env: { GPUENV_EMULATOR_THREADS: "2" } });
    expect(shown).toHaveLength(12);
  });

  test.each([
    ["gfx803", "s10"],
    ["gfx1201/64", "ttmp9"],
  ])("on %s, each group runs once, and its last wave has only its own lanes", async (card, id) => {
    const options = { items: 70, groups: 50, env: { GPUENV_EMULATOR_THREADS: "4" } };
    const { shown } = await run(card, `s_mov_b32 s0, ${id}; ${show}`, options);
    const last = shown.filter(({ exec_lo, exec_hi, v0 }) => exec_lo[0] === 63 && !exec_hi[0] && v0[5] === 69);
    expect(last.map(({ s0 }) => s0[0]).sort((x, y) => x - y)).toEqual([...Array(50).keys()]);
  });

  test("fresh registers hold a NaN, or what the variable says", async () => {
    expect(differences({ results: "v3=nan" }, (await run("gfx803", show)).shown[0])).toEqual([]);
    expect((await run("gfx803", show, { env: { GPUENV_EMULATOR_FILL: "0x7" } })).shown[0].v3[9]).toBe(7);
  });

  test("the trace counts wave instructions", async () => {
    const { stderr } = await run("gfx803", "s_nop 0", { items: 128, groups: 3, env: { GPUENV_EMULATOR_TRACE: "2" } });
    expect(stderr).toMatch(/^ +0 +s_nop 0/);
    expect(stderr).toMatch(/ran kernel snippet: 3x1x1 groups of 128x1x1, 12 wave instructions, \d+ processor micro/);
  });
});

describe("stopping", () => {
  test.each([
    ["s_nop 0; v_screen_partition_4se_b32 v0, v1", 86, /unsupported: instruction v_screen_\S+ v0, v1 at 0x100000004 /],
    [".long 0xffffffff", 86, /unsupported: instruction 0xffffffff 0x\w+ at 0x100000000 /],
    ["s_getreg_b32 s0, hwreg(60)", 86, /unsupported: reading hardware register 60, in s_getreg_b32/],
    ["s_trap 2", 87, /fault: the kernel aborted/],
    ["s_mov_b64 s[0:1], 64; s_setpc_b64 s[0:1]", 87, /fault: no code lies at 0x40, in s_setpc_b64/],
  ])("%s", async (kernel, status, message) => {
    const { exitCode, stderr } = await run("gfx900", kernel);
    expect(stderr).toMatch(message);
    expect(stderr).toContain("kernel snippet");
    expect(exitCode).toBe(status);
  });

  test("an unknown instruction that is never reached does no harm", async () => {
    expect((await run("gfx900", "s_branch 1; .long 0xffffffff")).exitCode).toBe(0);
  });

  test("a group that is too large is a fault", async () => {
    expect((await run("gfx900", "", { items: 1025 })).stderr).toMatch(
      /fault: kernel snippet has work-groups of 1025x1x1/,
    );
  });

  test("a bad setting is named", async () => {
    const { stderr } = await run("gfx900", "", { env: { GPUENV_EMULATOR_THREADS: "many" } });
    expect(stderr).toContain("GPUENV_EMULATOR_THREADS=many; set it to a number from 1 to 256");
  });

  test("GCN 2 is a gap", async () => {
    const argv = ["gfx704", "64", "64", "1", "/dev/null"];
    const { exitCode, stderr } = await machines.shipped(argv);
    expect([exitCode, stderr]).toEqual([86, expect.stringContaining("GCN 1 and 2 are not emulated")]);
  });
});
