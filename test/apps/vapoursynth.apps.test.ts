import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv, temporaryFolder } from "../support/gpuenv.ts";

itChecks("vapoursynth", {
  checks: {
    vapoursynth: {
      passes: /doubled a picture to 144x80/,
      zeros: /differs from the CPU's by up to 21\d/,
      fallback: /No OpenCL device|and not .*RX 580/i,
    },
  },
});

it("doubles a video file as the manual says, for a user with no writable home", async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "in.y4m"), `YUV4MPEG2 W64 H32 F25:1 Ip C420\nFRAME\n${"x".repeat(64 * 48)}`);
  writeFileSync(
    join(cwd, "double.vpy"),
    `from vapoursynth import core
core.bs.VideoSource("in.y4m").sneedif.NNEDI3(field=1, dh=True, dw=True, nsize=0).set_output()`,
  );
  const environment = ["--gpu", "rx580", "--with", "vapoursynth", "--pip", "vapoursynth-bestsource"];
  const command = ["vspipe", "-c", "y4m", "double.vpy", "-"];
  const run = await gpuenv(["run", ...environment, "--on", "emulated", "--env", "HOME=/nowhere", "--", ...command], {
    cwd,
  });
  expect(run.stdout.split("\n"), run.stderr).toEqual([
    expect.stringMatching(/ W128 H64 /),
    "FRAME",
    "x".repeat(128 * 96),
  ]);
});
