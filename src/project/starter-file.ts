import { stringify } from "yaml";
import { listOf } from "../base/wording.ts";
import { runtimeChoices } from "../catalog/names.ts";
import type { EnvironmentRequest, Plan } from "../plan/plan.ts";

const inline = (value: string | string[]): string =>
  stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0, blockQuote: false }).trim();

const examples: Record<string, string[]> = {
  with: ["pyopencl"],
  need: ["images"],
  package: ["git", "make"],
  pip: ["tinygrad", "numpy"],
};

/** How a list that the user did not ask for stands in a new file. */
export function exampleLine(name: string): string {
  return `# ${name}: ${inline(examples[name] ?? [])}`;
}

/** A commented gpuenv.yaml. Keys that the user did not ask for stand as comments. */
export function starterFile(plan: Plan, request: EnvironmentRequest, runtime: string | undefined): string {
  const key = (name: string, value: string | string[] | undefined, example?: string): string => {
    if (value?.length) return `${name}: ${inline(value)}`;
    return example ? `# ${name}: ${inline(example)}` : exampleLine(name);
  };
  const usable = [plan.stack.name, ...plan.alternatives.filter((other) => other.usable).map(({ stack }) => stack)];
  const apps = plan.apps.map(({ name }) => name);
  return `# This project's GPU environment. In this folder and below, gpuenv needs no flags.
# Commit it with gpuenv.lock, which "gpuenv lock" writes.
version: 1

# ${plan.cardName.replace(/\s+/g, " ")}. Without this key, each machine's own card is used.
${key("gpu", request.gpu && plan.gpu.gfx, plan.gpu.gfx)}

# Usable here: ${usable.join(", ")}. "gpuenv plan" gives the reasons.
${key("stack", request.stack, plan.stack.name)}

# Apps to install and verify; "gpuenv list" shows them.
${key("with", apps)}

# Features that the stack must offer.
${key("need", request.needs)}

# More Debian packages.
${key("package", plan.packages)}

# Python packages. "gpuenv add pip:NAME" writes them here.
${key("pip", plan.pip)}

# Variables for your commands, and commands that "gpuenv task NAME" runs.
# env:
#   EPOCHS: 10
# tasks:
#   train: python train.py

# ${listOf(runtimeChoices, "or")}.
${key("runtime", runtime, "auto")}

# What "gpuenv publish" pushes. Each entry takes the keys above as its defaults.
# matrix:
#   - gpu: gfx803
#   - gpu: gfx900
`;
}
