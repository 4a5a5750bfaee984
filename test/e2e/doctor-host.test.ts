import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const { rx580, vega56, cezanne, hd7970, hd5450, nvidia, rx6700xt } = cards;
const skipped = { ...rx580, kfd: undefined };
const unbound = { ...rx580, driver: null };
const icd = (file, library) => ({ [`etc/OpenCL/vendors/${file}`]: `${library}\n`, [`usr/lib/${library}`]: "" });
const rusticl = icd("rusticl.icd", "libRusticlOpenCL.so.1");
const clover = icd("mesa.icd", "libMesaOpenCL.so.1");
const rocm = icd("amdocl64_60403.icd", "libamdocl64.so");

// The developer's own driver variables must not reach the command.
const unset = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^(HSA|ROC|HIP|RUSTICL|OCL)/.test(name))
    .map((name) => [name, ""]),
);
const on = (tree, env = {}) => ({ env: { ...unset, GPUENV_SYSROOT: fakeHost(tree), ...env } });

/** [the host, its first finding, words of that finding's evidence and fix, variables] */
const hosts = {
  "a card skipped by KFD": [{ cards: [skipped] }, "pcie-atomics warning", /not in .*kfd.*--stack rusticl/s],
  "a card skipped by KFD, under the host's ROCm": [{ cards: [skipped], files: rocm }, "pcie-atomics error", /PCIe 3/],
  "the kernel's reason for skipping a card": [
    {
      cards: [{ ...vega56, kfd: undefined }],
      files: { "dev/kmsg": "6,1,2,-;kfd kfd: DID 687f is missing in supported_devices\n" },
    },
    "kernel-too-old error",
    /^kfd kfd: DID 687f/,
  ],
  "an iGPU before a dGPU": [{ cards: [cezanne, rx6700xt] }, "igpu-selected warning", /ROCR_VISIBLE_DEVICES=1/],
  "an iGPU picked by a variable": [
    { cards: [rx6700xt, cezanne] },
    "igpu-selected warning",
    /=0/,
    { HIP_VISIBLE_DEVICES: "1" },
  ],
  "an unreadable render node": [
    { cards: [{ ...rx580, renderMode: 0o060 }] },
    "device-permission error",
    /renderD128.*usermod -aG render/s,
  ],
  "an unreadable /dev/kfd under ROCm": [{ cards: [vega56], kfdMode: 0 }, "device-permission error", /kfd.*udevadm/s],
  "an unreadable /dev/kfd under rusticl": [{ cards: [rx580], kfdMode: 0 }, "device-permission warning", /kfd/],
  "no /dev/kfd under ROCm": [{ cards: [vega56], kfdMode: null }, "kfd-missing error", /CONFIG_HSA_AMD/],
  "no /dev/kfd under rusticl": [{ cards: [rx580], kfdMode: null }, "kfd-missing warning", /no \/dev\/kfd/],
  "the radeon driver": [{ cards: [hd7970] }, "radeon-driver error", /amdgpu\.si_support=1.*update-grub/],
  "GCN 1 under amdgpu": [{ cards: [{ ...hd7970, driver: "amdgpu" }] }, "asic-not-in-kfd info", /GCN 1/],
  nomodeset: [
    { cards: [unbound], files: { "proc/cmdline": "ro nomodeset\n" } },
    "amdgpu-not-loaded error",
    /cmdline: nomodeset/,
  ],
  "a blacklist": [
    { cards: [unbound], files: { "etc/modprobe.d/a.conf": "blacklist amdgpu\n" } },
    "amdgpu-not-loaded error",
    /a\.conf/,
  ],
  "an unbuilt DKMS module": [
    { cards: [unbound], files: { "var/lib/dkms/amdgpu/6.8.5/source": "" } },
    "dkms-broken error",
    /6\.8\.5.*apt purge/s,
  ],
  "no firmware": [
    { cards: [unbound], files: { "lib/firmware/other.bin": "" } },
    "firmware-missing error",
    /firmware-amd-graphics/,
  ],
  "a kernel older than the card": [
    { cards: [{ ...rx6700xt, driver: null }], kernel: "5.4.0" },
    "kernel-too-old error",
    /Linux 5\.4\.0/,
  ],
  "a bad kernel": [{ cards: [rx580], kernel: "6.13.2" }, "kernel-regression warning", /6\.13\.2/],
  "a container with no devices": [
    { cards: [{ ...rx580, renderMode: null }], files: { ".dockerenv": "" } },
    "kfd-missing error",
    /--device/,
  ],
  "a rootless container": [
    {
      cards: [{ ...rx580, renderMode: 0o060 }],
      files: { "proc/self/uid_map": "0 1000 1\n", "etc/group": `nogroup:x:${statSync(temporaryFolder()).gid}:\n` },
    },
    "rootless-groups error",
    /keep-groups/,
  ],
  SELinux: [
    {
      cards: [rx580],
      files: { "sys/fs/selinux/enforce": "1", "sys/fs/selinux/booleans/container_use_devices": "0 0" },
    },
    "selinux info",
    /setsebool/,
  ],
  "a stale ICD": [
    { cards: [vega56], files: { "etc/OpenCL/vendors/my amd.icd": "/gone/libamdocl64.so" } },
    "stale-icd error",
    /rm '\/etc\/OpenCL\/vendors\/my amd\.icd'/,
  ],
  "a wrong OCL_ICD_VENDORS": [{ cards: [vega56] }, "stale-icd error", /unset OCL/, { OCL_ICD_VENDORS: "/gone" }],
  "one driver twice": [
    { cards: [vega56], files: { ...rocm, ...icd("amdocl64.icd", "libamdocl64.so") } },
    "icd-conflict warning",
    /60403/,
  ],
  "rusticl switched off": [
    { cards: [rx580], files: rusticl },
    "rusticl-not-enabled warning",
    /RUSTICL_ENABLE=radeonsi/,
  ],
  "Clover with no libclc": [{ cards: [rx580], files: clover }, "clover-libclc warning", /no libclc/],
  "Clover alone": [
    { cards: [rx580], files: { ...clover, "usr/lib/clc/a.bc": "" } },
    "clover-no-images warning",
    /mesa\.icd/,
  ],
  "a wrong override": [
    { cards: [rx580] },
    "override-wrong error",
    /gfx803, not gfx1030/,
    { HSA_OVERRIDE_GFX_VERSION: "10.3.0" },
  ],
  "NixOS with graphics off": [{ cards: [rx580], osRelease: "ID=nixos" }, "nixos-option warning", /graphics\.enable/],
  "no OpenCL driver": [{ cards: [rx580] }, "no-platform info", /gpuenv up --stack rusticl/],
};

describe.concurrent("doctor on a host with", () => {
  test.each(Object.entries(hosts))("%s", async (_, [tree, first, words, env]) => {
    const { json, exitCode } = await gpuenvJson(["doctor"], on(tree, env));
    const [{ cause, severity, evidence, fix }] = json.findings;
    expect(`${cause} ${severity}`).toBe(first);
    expect(`${evidence}\n${fix}`).toMatch(words);
    expect(exitCode).toBe(severity === "error" ? 1 : 0);
  });

  test("nothing wrong finds nothing, and claims no more", async () => {
    const { stdout, exitCode } = await gpuenv(
      ["doctor"],
      on({ cards: [rx580], files: rusticl }, { RUSTICL_ENABLE: "radeonsi" }),
    );
    expect(stdout).toMatch(/^Card: Radeon RX 580 \(gfx803\) at 0000:01:00.0\n\nNothing .* No kernel was run/);
    expect(exitCode).toBe(0);
  });

  test("--stack holds the card to that stack's needs", async () => {
    expect((await gpuenv(["doctor", "--stack", "rocm-polaris"], on({ cards: [skipped] }))).exitCode).toBe(1);
  });

  test("no AMD card says so", async () => {
    const { json, exitCode } = await gpuenvJson(["doctor"], on({ cards: [nvidia] }));
    expect(json).toMatchObject({ status: "no-amd-gpu", findings: [], summary: expect.stringContaining("no AMD GPU") });
    expect(exitCode).toBe(0);
  });

  test("a card older than GCN does not send it to amdgpu", async () => {
    const { stdout } = await gpuenv(["doctor"], on({ cards: [hd5450] }));
    expect(stdout).toMatch(/^(?!.*amdgpu).*older than GCN/s);
  });

  test("another card than --gpu is refused", async () => {
    const { stderr, exitCode } = await gpuenv(["doctor", "--gpu", "vega56"], on({ cards: [rx580] }));
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("--from")]);
  });

  test("--report describes the machine", async () => {
    const { stdout } = await gpuenv(["doctor", "--report"], on({ cards: [skipped] }));
    expect(stdout).toMatch(/^## gpuenv doctor.*Linux 6\.1\.0.*1002:67df, driver amdgpu.*not in KFD.*### warning/s);
  });
});

test("a kernel below the stack's least is an error, unless amdgpu-dkms is loaded", async () => {
  const doctor = (files) => gpuenvJson(["doctor", "--stack", "vulkan"], on({ cards: [rx580], kernel: "6.1.0", files }));
  const [stock, dkms] = await Promise.all([doctor({}), doctor({ "sys/module/amdgpu/version": "6.10.5\n" })]);
  expect(stock.json.findings[0]).toMatchObject({ cause: "kernel-too-old", fix: expect.stringContaining("Linux 6.6") });
  expect([stock.exitCode, dkms.exitCode]).toEqual([1, 0]);
});
