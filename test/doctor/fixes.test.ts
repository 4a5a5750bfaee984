import { expect, test } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { cardNamed } from "../../src/doctor/card.ts";
import { examineText } from "../../src/doctor/examine-text.ts";
import { loadKnowledge } from "../../src/doctor/knowledge.ts";
import { summaryOf } from "../../src/doctor/summary.ts";

const catalog = await loadCatalog();
const knowledge = await loadKnowledge(catalog);
const stackNamed = (wanted) => catalog.stacks.find(({ name }) => name === wanted);
const examine = (text, gfx = "", stack = "") =>
  examineText(text, cardNamed({ gfx }, catalog), knowledge, stackNamed(stack));
const fixOf = (text, gfx = "") => examine(text, gfx).findings[0].fix;
const causesOf = (...given) => examine(...given).findings.map(({ cause }) => cause);
const skipped = "kfd kfd: skipped device 1002:67df, PCI rejects atomics";

test("a stack is offered only with the program's own API", () => {
  expect(fixOf(`${skipped}\nclGetDeviceIDs failed`)).toContain("--stack rusticl");
  expect(fixOf(`${skipped}\nhipErrorNoDevice`)).not.toMatch(/rusticl|clover/);
  expect(fixOf("vulkan: wrong result: element 3", "gfx803")).toMatch(/^(?!.*rusticl).*--stack vulkan/s);
  expect(fixOf("vulkan: wrong result: element 3")).toContain("gpuenv up --need vulkan");
});

test("a service's account joins the group, and not the user", () => {
  const denied = "open /dev/kfd: permission denied";
  expect(fixOf(`source=amd_linux.go:1 ${denied}`)).toMatch(/^(?!.*\$USER).*usermod -aG \S+ ollama .*restart ollama/s);
  expect(fixOf(`${denied}\nsystemd[1]: miner.service: Failed with result`)).toContain("-p User miner)");
  expect(fixOf(denied)).toContain('"$USER"');
});

test("only a line of Nix is labelled for configuration.nix", () => {
  const lines = fixOf("NixOS\nNumber of platforms 0").split("\n");
  expect(lines.find((line) => line.includes("export OCL_ICD"))).not.toContain("configuration.nix");
  expect(lines.find((line) => line.includes("hardware.graphics"))).toMatch(/; +# in configuration\.nix$/);
});

test.each([
  ["llama_model_load: unable to allocate Vulkan0 buffer", "llama.cpp"],
  ["hashcat (v6.2.6)\nCL_PLATFORM_NOT_FOUND_KHR", "hashcat"],
  ["[opencl_init] could not get platforms", "darktable"],
])("the fix for %j ends with gpuenv's app", (text, app) => {
  expect(fixOf(text, "gfx803").split("\n").at(-1)).toBe(`  gpuenv up --gpu gfx803 --with ${app}`);
});

test("no app is offered that has no stack on the card", () => {
  const failure = "ComfyUI\ntorch.OutOfMemoryError: HIP out of memory.";
  expect(fixOf(failure, "gfx803")).toContain("--with stable-diffusion.cpp");
  expect(fixOf(failure, "gfx908")).not.toContain("--with");
});

test.each([
  ["vk::Device::waitForFences: ErrorDeviceLost", ["gpu-job-timeout", "gpu-memory-fault"], "sudo dmesg"],
  ["mesa: CommandLine Error: Option 'x' registered more than once!", ["llvm-conflict", "icd-conflict"], "clinfo -l"],
  ["BOINC: clCreateCommandQueue: -6", ["service-restricted", "out-of-memory"], "systemctl show boinc-client"],
])("%j gives both causes, and the command that tells them apart", (text, causes, check) => {
  const diagnosis = examine(text);
  expect(diagnosis.findings).toMatchObject(causes.map((cause) => ({ cause, guess: true })));
  for (const said of [summaryOf(diagnosis), diagnosis.findings[0].fix]) expect(said).toContain(check);
});

test("a timeout or a fault is the kernel's regression only on a kernel that is reported bad", () => {
  for (const failure of ["amdgpu: ring comp_1.0.0 timeout", "Memory access fault by GPU node-1"]) {
    expect(causesOf(`Linux version 6.8.0\n${failure}`, "gfx803")).not.toContain("kernel-regression");
    expect(causesOf(`Linux version 6.13.2\n${failure}`, "gfx803")[0]).toBe("kernel-regression");
  }
});

test("a stack's least kernel counts, unless the driver is later than the kernel", () => {
  expect(causesOf("Linux version 6.1.0", "gfx803", "vulkan")).toEqual(["kernel-too-old"]);
  expect(causesOf("Linux version 6.6.0", "gfx803", "vulkan")).toEqual([]);
  expect(causesOf("Linux version 6.1.0\n[drm] amdgpu version: 6.10.5", "gfx803", "vulkan")).toEqual([]);
  expect(fixOf("Linux version 6.1.0\nvkCreateInstance failed -9", "gfx803")).toMatch(/--stack vulkan-25$/);
});

test("the card is the one that the text names, and not an override's target or a library's", () => {
  const text =
    "Device: cuda:0 AMD Radeon RX 5700 XT\nrocBLAS error: Cannot read TensileLibrary.dat for GPU arch : gfx1030";
  expect(examine(text).card.gfx).toBe("gfx1010");
});

test("a failure with no cause is quoted, with what to paste next", () => {
  const diagnosis = examine("loading\nfrob: error: the widget would not turn");
  expect(diagnosis).toMatchObject({ status: "unexplained", failure: "frob: error: the widget would not turn" });
  expect(summaryOf(diagnosis)).toMatch(/no known cause.*paste.*dmesg/);
});
