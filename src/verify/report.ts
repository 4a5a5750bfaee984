import * as z from "zod";
import { type Level, levelNames } from "../catalog/levels.ts";
import { apiNames } from "../catalog/names.ts";

const level = z.enum(levelNames);

export const check = z.object({
  name: z.string(),
  /** Set on an app's check. */
  app: z.string().optional(),
  level,
  status: z.enum(["pass", "fail", "skip"]),
  device: z.string().optional(),
  detail: z.string(),
  fault: z.enum(["hang", "crash", "reset"]).optional(),
  log: z.string().optional(),
});
export type Check = z.infer<typeof check>;

/** A device as its driver describes it. */
export const reportedDevice = z.object({ level, name: z.string(), driver: z.string(), features: z.array(z.string()) });
export type ReportedDevice = z.infer<typeof reportedDevice>;

export const benchmark = z.object({ gflops: z.number(), bandwidthGBs: z.number() });
export type Benchmark = z.infer<typeof benchmark>;

/** An image that was published before these were measured tells no `api` and no `matrixGflops`. */
export const speed = benchmark.extend({ api: z.enum(apiNames).optional(), matrixGflops: z.number().optional() });
export type Speed = z.infer<typeof speed>;

export interface Observations {
  checks: Check[];
  devices: ReportedDevice[];
  /** From a real card only. */
  benchmark?: Benchmark;
  /** The same and more, for each of the stack's APIs. */
  speeds?: Speed[];
}

export interface Report extends Observations {
  ok: boolean;
  /** The levels at which something passed and nothing failed. */
  evidence: Level[];
}
