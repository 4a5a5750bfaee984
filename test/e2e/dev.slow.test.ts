import { expect, it } from "vitest";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";

const environment = ["--gpu", "rx580", "--with", "dev"];

it("compiles and runs its check's program", async () => {
  const { json } = await gpuenvJson(["verify", ...environment, "--on", "cpu"]);
  expect(json.checks.find(({ name }) => name === "dev-opencl")).toMatchObject({ status: "pass" });
});

it("compiles the manual's example in the user's folder", async () => {
  const script = "cp /usr/local/share/gpuenv/examples/* . && gcc opencl.c -lOpenCL -o squares && ./squares";
  const args = ["run", ...environment, "--on", "cpu", "--", "sh", "-c", script];
  expect((await gpuenv(args, { cwd: temporaryFolder() })).stdout).toMatch(/^device: llvmpipe.*\nwrong: 0 of 1024$/);
});
