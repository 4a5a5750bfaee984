import type { CompileStep, InstallStep, Step } from "../../build/steps.ts";
import type { Lock } from "../../lock/lock.ts";
import { groupOf } from "../../sources/debian/debian-source.ts";
import type { LockedFile } from "../../sources/debian/locked-packages.ts";

/** The steps as the template's view: the base, a stage for each compilation, and a stage with the other layers. */
export function stagesOf(steps: Step[], lock: Lock): { stages: object[]; forTarget: string[] } {
  const installs = steps
    .filter((step): step is InstallStep => step.kind === "install")
    .map((step) => ({ ...headingOf(step, lock), compiled: step.compiled.map(folderOf) }));
  return {
    stages: [
      { installs: installs.slice(0, 1) },
      ...compilationsOf(steps).map((step) => ({
        ...headingOf(step, lock),
        compiles: true,
        hasWheels: hasWheels(step),
        target: step.target,
      })),
      { name: "system", purpose: "The image's files.", installs: installs.slice(1) },
    ],
    forTarget: steps.filter(({ kind }) => kind === "compile").map(folderOf),
  };
}

/** A folder for each step: its inputs, and lists of what gpuenv's builder would download for it. */
export function stepFiles(steps: Step[], lock: Lock): [string, string | Buffer][] {
  const base = groupOf(lock, "base");
  return [...steps.filter(({ kind }) => kind === "install"), ...compilationsOf(steps)].flatMap((step) => {
    // A compilation's stage begins from the base's.
    const packages = step.kind === "compile" ? step.packages.filter((item) => !base.includes(item)) : step.packages;
    const files = {
      ...step.inputs,
      "packages.txt": fileList(packages),
      ...(step.kind === "compile" &&
        !hasWheels(step) && { "sources.txt": fileList(step.sources.filter((file) => "archive" in file)) }),
    };
    return Object.entries(files)
      .filter(([path]) => !path.startsWith("builder/"))
      .map(([path, content]): [string, string | Buffer] => [`${folderOf(step)}/${path}`, content]);
  });
}

function compilationsOf(steps: Step[]): CompileStep[] {
  const all = steps.flatMap((step) => (step.kind === "compile" ? step : step.compiled));
  return [...new Map(all.map((step) => [step.name, step])).values()];
}

const hasWheels = ({ inputs }: Step): boolean => "wheels.txt" in inputs;

function folderOf({ kind, name }: Step): string {
  return kind === "compile" ? `compile-${name}` : name.replace(":", "-");
}

function headingOf(step: Step, { groups }: Lock): { name: string; purpose: string } {
  const locked = Object.values(groups).flat();
  const versions = [...new Set(step.wanted)]
    .map((name) => [name, locked.find((item) => item.name === name)?.version].filter(Boolean).join("="))
    .join(", ");
  return { name: folderOf(step), purpose: `For ${step.doing}${versions && `: ${versions}`}` };
}

/** The lock's schema keeps spaces out of these fields. */
function fileList(files: LockedFile[]): string {
  return files.map(({ sha256, archive, path }) => `${sha256} ${archive} ${path}\n`).join("");
}
