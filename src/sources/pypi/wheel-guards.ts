import { Refusal } from "../../base/errors.ts";
import { printable } from "../../base/printable.ts";
import type { Reporter } from "../../base/reporter.ts";
import { countOf, formatBytes } from "../../base/wording.ts";
import type { LockedPython, LockedWheel } from "./locked-wheels.ts";
import { chainsIn } from "./pypi-source.ts";
import type { WheelKnowledge } from "./wheel-knowledge.ts";
import { parseWheelName } from "./wheel-name.ts";

/** Keeps a second driver out of the image, and speaks up before gigabytes are spent on NVIDIA's libraries. */
export class WheelGuards {
  private hasWarned = false;

  constructor(
    private readonly knowledge: WheelKnowledge,
    private readonly reporter: Reporter,
  ) {}

  refuseDriver({ name, version }: LockedWheel, files: string[], python: LockedPython): void {
    for (const { what, files: pattern } of this.knowledge.drivers) {
      const found = files.find((file) => pattern.test(file));
      if (!found) continue;
      const [first = name] = chainsIn(python).get(name) ?? [];
      const subject = `pip:${name} ${version}${first === name ? "" : `, which ${first} needs,`}`;
      const message = `${subject} brings ${what} of its own (${printable(found)}), and a second driver would clash with the one that gpuenv verifies`;
      throw new Refusal("forbidden-package", message, {
        hint: `leave out ${first}, or its extra that brings the driver; gpuenv plan lists the other stacks`,
      });
    }
  }

  warnOfCuda(python: LockedPython): void {
    const { libraries, builds } = this.knowledge.cuda;
    const forCuda = python.wheels.filter(({ name, file }) => libraries.test(name) || builds.test(file));
    const chains = chainsIn(python);
    const chain = forCuda.map(({ name }) => chains.get(name) ?? [name]).sort((a, b) => a.length - b.length)[0];
    if (!chain) return;
    const culprit =
      forCuda.find(({ file }) => builds.test(file))?.name ?? chain.findLast((name) => !libraries.test(name));
    const [name = "", first = name] = [culprit ?? chain[0], chains.get(culprit ?? "")?.[0]];
    const size = formatBytes(forCuda.reduce((sum, wheel) => sum + wheel.size, 0));
    this.warn(
      name,
      `${first === name ? "" : `, which ${first} needs,`}`,
      ` (${countOf(forCuda.length, "wheel")}, ${size})`,
    );
  }

  /** For a wheel that must be downloaded before its requirements are known. */
  warnIfCudaBuild(file: string): void {
    if (this.knowledge.cuda.builds.test(file)) this.warn(parseWheelName(file)?.name ?? file, "", "");
  }

  private warn(name: string, neededBy: string, amount: string): void {
    if (this.hasWarned) return;
    this.hasWarned = true;
    const { advice } = this.knowledge.cuda;
    const next = Object.hasOwn(advice, name) ? `. ${advice[name]}` : "";
    this.reporter.warn(
      `pip:${name}${neededBy} is built for NVIDIA's CUDA${amount}, and will never use an AMD card${next}`,
    );
  }
}
