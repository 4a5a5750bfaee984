import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { supportOf } from "../../src/catalog/support.ts";
import { cardNamed } from "../../src/doctor/card.ts";
import { examineText } from "../../src/doctor/examine-text.ts";
import { derivedFactNames, hostFactNames } from "../../src/doctor/fact.ts";
import { loadKnowledge } from "../../src/doctor/knowledge.ts";
import { repository, temporaryFolder } from "../support/gpuenv.ts";
import { failing, working } from "./samples.ts";

const catalog = await loadCatalog();
const knowledge = await loadKnowledge(catalog);
const examine = (text, gfx = "", known = knowledge) => examineText(text, cardNamed({ gfx }, catalog), known);
const verdict = ({ status, findings }) => [status, ...findings.map(({ cause, severity }) => `${cause} ${severity}`)];
const failures = Object.entries(failing).flatMap(([cause, samples]) =>
  samples.map(([gfx, text]) => ({ cause, gfx, text })),
);
const everything = [...failures, ...Object.values(working).map((text) => ({ gfx: "", text }))];
const seeded = { seed: 803, numRuns: 150 };

test("every cause has a failing sample", () => {
  expect(knowledge.causes.map(({ id }) => id).sort()).toEqual(Object.keys(failing).sort());
});

test("the programs' profiles name only facts that exist", () => {
  const facts = knowledge.programs.flatMap((program) => Object.entries(program.facts));
  const named = facts.flatMap(([, clues]) => clues.flatMap((clue) => clue.fact ?? []));
  expect([...hostFactNames, ...derivedFactNames, ...facts.map(([name]) => name)]).toEqual(
    expect.arrayContaining(named),
  );
});

test.each(failures)("$cause comes first (%#)", ({ cause, gfx, text }) => {
  const diagnosis = examine(text, gfx);
  expect(verdict(diagnosis).slice(0, 2)).toEqual(["failing", `${cause} error`]);
  for (const { evidence, fix } of diagnosis.findings) {
    expect(fix).not.toMatch(/\{\{|undefined|^No stack/);
    const quoted = evidence.split("\n").filter((line) => !line.startsWith("("));
    for (const line of quoted) expect(text.replace(/[ \t]+/g, " ")).toContain(line);
  }
});

test.each(Object.entries(working))("%s gives no error", (_, text) => {
  expect(examine(text).status).toBe("working");
});

test.each([
  ["unrecognised", ""],
  ["unrecognised", "Dear all,\nthe meeting has moved to Thursday."],
  [
    "unexplained",
    "Consult /var/lib/dkms/nvidia/550/build/make.log\nError! Bad return status for module build on kernel: 6.8",
  ],
  ["unexplained", "RuntimeError: CUDA error: no kernel image is available\nCompile with `TORCH_USE_CUDA_DSA`"],
  ["unexplained", "Traceback (most recent call last):\nKeyError: 'weights'"],
  ["unexplained", "ggml_vulkan: 0 = AMD Radeon RX 470 (RADV POLARIS10)\nSegmentation fault"],
  ["unexplained", 'avc: denied { map } for path="/dev/kfd" tcontext=hsa_device_t permissive=1'],
  ["unexplained", "Device Name gfx900\nclEnqueueNDRangeKernel: CL_INVALID_WORK_GROUP_SIZE"],
  ["inconclusive", "[drm] radeon: dpm initialized\n[drm] Loading CEDAR Microcode\nradeon 0000:01:00.0: WB enabled"],
  ["inconclusive", "ROCk module is loaded"],
  ["inconclusive", "01:00.0 VGA compatible controller [0300]: AMD [1002:68f9]\nKernel driver in use: radeon"],
])("text is %s, not healthy (%#)", (status, text) => {
  expect(verdict(examine(text))).toEqual([status]);
});

describe("fixes", () => {
  const fixOf = (text, gfx) => examine(text, gfx).findings[0].fix;
  const noFirmware = "amdgpu requires firmware installed";

  test("are for the distribution that the text shows, or else for each", () => {
    expect(fixOf(`Linux version 6.9.4-200.fc40.x86_64\n${noFirmware}`)).toMatch(/^(?!.*apt ).*sudo dnf install/s);
    expect(fixOf(noFirmware)).toMatch(/apt.*# Debian.*dnf.*# Fedora.*pacman.*zypper.*# NixOS/s);
  });

  test("offer an override only where the profile has one", () => {
    expect(fixOf("hipErrorNoBinaryForGpu", "gfx1031")).toContain("HSA_OVERRIDE_GFX_VERSION=10.3.0");
    expect(fixOf("hipErrorNoBinaryForGpu", "gfx803")).not.toContain("HSA_OVERRIDE");
  });

  test("promise no OpenCL 2.0 on Polaris", () => {
    expect(fixOf("error: OpenCL >= 2.0 required", "gfx803")).toMatch(/^No Linux driver/);
    expect(fixOf("error: OpenCL >= 2.0 required", "gfx900")).toContain("--stack rocm");
  });

  test("name no stack that the card lacks", () => {
    const text = failures
      .map((each) => each.text)
      .filter((each) => !each.includes("atomics"))
      .join("\n");
    for (const gpu of catalog.gpus) {
      const fixes = examine(text, gpu.gfx)
        .findings.map(({ fix }) => fix)
        .join("\n");
      const named = [...fixes.matchAll(/--gpu (\S+) --stack (\S+)/g)];
      expect(named.length).toBeGreaterThan(0);
      for (const [, gfx, name] of named) {
        const stack = catalog.stacks.find((each) => each.name === name);
        const card = catalog.gpus.find((each) => each.gfx === gfx);
        expect(supportOf(stack, card).offered && !stack.notBuilt, `${name} on ${gfx}`).toBe(true);
      }
    }
  });
});

describe("any paste", () => {
  const eachLine = (change) => (text) => text.split("\n").map(change).join("\n");
  const manglings = [
    eachLine((line) => `\u001b[1;31m${line}\u001b[0m`),
    eachLine((line) => `${line}  `),
    (text) => text.replace(/[ \t]+/g, " "),
    (text) => text.replaceAll("  ", "\u00a0\u00a0"),
    (text) => `[kim@desk ~]$ ./run\n${text}\n[kim@desk ~]$ `,
    (text) => `\`\`\`console\n${text}\n\`\`\``,
    eachLine((line) => `> ${line}`),
    (text) => text.replaceAll("\n", "\r\n"),
  ];

  test("gives the same answer when mangled", () => {
    const property = fc.property(fc.constantFrom(...everything), fc.subarray(manglings), ({ gfx, text }, changes) => {
      const mangled = changes.reduce((result, change) => change(result), text);
      expect(examine(mangled, gfx)).toEqual(examine(text, gfx));
    });
    fc.assert(property, seeded);
  });

  test("of shuffled lines and noise gives ordered findings, one a cause, with no control characters", () => {
    const line = fc.oneof(
      fc.constantFrom(...everything.flatMap(({ text }) => text.split("\n"))),
      fc.fullUnicodeString(),
    );
    const property = fc.property(fc.array(fc.tuple(line, fc.asciiString()), { maxLength: 20 }), (lines) => {
      const { findings, status } = examine(lines.map((parts) => parts.join(" ")).join("\n"));
      const gravity = findings.map(({ severity }) => ["error", "warning", "info"].indexOf(severity));
      expect(gravity).toEqual(gravity.toSorted());
      expect(new Set(findings.map(({ cause }) => cause)).size).toBe(findings.length);
      expect(status === "failing").toBe(gravity.includes(0));
      for (const { evidence } of findings) expect(evidence.replaceAll("\n", "")).toMatch(/^\P{Cc}+$/u);
    });
    fc.assert(property, seeded);
  });

  test("is searched to the end of one huge line, wherever the line is cut", () => {
    const property = fc.property(fc.integer({ min: 0, max: 6000 }), (length) => {
      const [finding] = examine(`${"x".repeat(length)} kfd: PCI rejects atomics ${"y ".repeat(3000)}`).findings;
      expect(finding.evidence).toContain("PCI rejects atomics");
      expect(finding.evidence.length).toBeLessThan(1000);
    });
    fc.assert(property, { ...seeded, numRuns: 30 });
  });

  test("takes time in proportion to its size", () => {
    const work = (repeats) => {
      const text = Array.from({ length: repeats }, (_, index) => `amdgpu OpenCL /dev/kfd avc: denied ${index} `).join(
        "",
      );
      const { user } = process.cpuUsage();
      examine(text);
      return process.cpuUsage().user - user;
    };
    work(500);
    expect(work(16_000)).toBeLessThan(24 * work(2000));
  });
});

describe("a user's cause", () => {
  const withCause = (signs) => {
    const folder = temporaryFolder();
    mkdirSync(join(folder, "causes"));
    const yaml = `version: 1\nid: riser\ntitle: Bad riser\nsigns:\n${signs}\nfix:\n  - { say: Reseat it, run: "lspci -s {{slot}}" }\n`;
    writeFileSync(join(folder, "causes/riser.yaml"), yaml);
    return loadKnowledge(catalog, folder);
  };

  test("is found, and the text's words stay words in its command", async () => {
    const own = await withCause("  - { rank: 50, any: ['bus error at (?<slot>.+)'] }");
    expect(examine("Bus Error at $(reboot)", "", own).findings).toMatchObject([
      { cause: "riser", severity: "error", fix: "Reseat it\n  lspci -s '$(reboot)'" },
    ]);
  });

  test.each(["'(unclosed'", "'.*'", "{ fact: no-such-fact }"])("with the clue %s is refused by line", async (clue) => {
    await expect(withCause(`  - rank: 50\n    any: [${clue}]`)).rejects.toThrow(
      /riser\.yaml:6: signs\.0\.any\.0.*(expression|fact)/,
    );
  });
});

test("the manual lists every cause and probe, and its example works", async () => {
  const manual = readFileSync(join(repository, "docs/doctor.md"), "utf8");
  for (const name of [...Object.keys(failing), ...hostFactNames, ...derivedFactNames])
    expect(manual).toContain(`\`${name}\``);
  const folder = temporaryFolder();
  mkdirSync(join(folder, "causes"));
  writeFileSync(join(folder, "causes/example.yaml"), /```yaml\n(.*?)```/s.exec(manual)[1]);
  const text = "amdgpu 0000:03:00.0: PCIe Bus Error\namdgpu: ring gfx timeout";
  expect(examine(text, "", await loadKnowledge(catalog, folder)).findings[0].fix).toContain("-s 0000:03:00.0");
});
