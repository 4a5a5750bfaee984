import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import { temporaryFolder } from "./gpuenv.ts";

/** A folder for GPUENV_PROFILES. An object is written as YAML. */
export function userProfiles(files) {
  const folder = temporaryFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : stringify(content));
  }
  return folder;
}

const smokeScript = (hardware) => `#!/bin/sh
case "$*" in
  *"--on hardware"*) ${hardware} ;;
  *"--on cpu"*) echo '{"type":"check","name":"device","level":"cpu","status":"pass","detail":"stand-in"}' ;;
  *) echo '{"type":"check","name":"device","level":"simulated","status":"skip","detail":"stand-in"}' ;;
esac
`;

const say = (fields) => `echo '${JSON.stringify({ type: "check", name: "vector", level: "hardware", ...fields })}'`;

const speed = (gflops, bandwidthGBs, matrixGflops) =>
  `echo '${JSON.stringify({ type: "benchmark", api: "opencl", gflops, bandwidthGBs, matrixGflops })}'`;

const behaviours = {
  passes: `${say({ status: "pass", detail: "right" })}; echo '{"type":"benchmark","gflops":5000,"bandwidthGBs":200}'`,
  fails: `${say({ status: "fail", detail: "all zeros" })}; echo '{"type":"benchmark","gflops":9999,"bandwidthGBs":999}'; exit 1`,
  measures: `${say({ status: "pass", detail: "right" })}; ${speed(4000, 200, 1000)}`,
  outruns: `${say({ status: "pass", detail: "right" })}; ${speed(4100, 200, 3000)}`,
  denied: `${say({ status: "fail", detail: "no device", log: "Unable to open /dev/kfd read-write: Permission denied" })}; exit 1`,
  hangs: `${say({ status: "fail", detail: "no answer", fault: "hang" })}; exit 1`,
};

/**
 * Profiles for a made-up card, 1002:0001, whose stacks hold a script in place of the smoke program. They show what
 * gpuenv does with each answer from a card, which no test machine has. `stacks` maps names to behaviours, in order.
 */
export function standInStacks(stacks, more = {}) {
  const files = {
    ...more,
    "gpus/gfx999.yaml": {
      version: 1,
      gfx: "gfx999",
      title: "Stand-in",
      example: "Stand-in card",
      family: "stand-in",
      chips: [{ name: "standin", pciIds: ["0001"], products: ["Stand-in card"] }],
      stacks: Object.keys(stacks),
    },
  };
  for (const [name, behaviour] of Object.entries(stacks)) {
    files[`${behaviour}.sh`] = smokeScript(behaviours[behaviour]);
    files[`stacks/${name}.yaml`] = {
      version: 1,
      name,
      summary: `a stand-in that ${behaviour}`,
      release: "1",
      suite: "trixie",
      api: "opencl",
      cpuEnv: { STAND_IN: "cpu" },
      files: [{ asset: `${behaviour}.sh`, path: "/usr/local/bin/gpuenv-smoke", executable: true }],
      offers: [{ families: ["stand-in"], features: ["device-enqueue", "spirv"] }],
    };
  }
  return userProfiles(files);
}

/** No built-in stack offers both, so these keep them out of the choice. */
export const standInsOnly = ["--need", "device-enqueue,spirv"];
