import { summariseImage } from "../build/assemble-image.ts";
import type { Feature, Level } from "../catalog/fields.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import type { Report } from "./report.ts";

export interface ComparedStack {
  stack: string;
  ok: boolean;
  evidence: Level[];
  features: Feature[];
  size: number | null;
  /** Only from a real card that passed: a wrong answer has no speed. */
  gflops: number | null;
  bandwidthGBs: number | null;
  problem?: string;
}

export function comparedStack({ stack, features }: Plan, image: Image, report: Report): ComparedStack {
  const { ok, evidence, checks } = report;
  const speed = evidence.includes("hardware") ? report.benchmark : undefined;
  const failure = checks.find(({ status }) => status === "fail");
  const problem = failure ? `${failure.name} (${failure.level}): ${failure.detail}` : "no check could run";
  return {
    stack: stack.name,
    ok,
    evidence,
    features,
    size: summariseImage(image).size,
    gflops: speed?.gflops ?? null,
    bandwidthGBs: speed?.bandwidthGBs ?? null,
    problem: ok ? undefined : problem,
  };
}

export function untriedStack({ stack, features }: Plan, problem: string): ComparedStack {
  return {
    stack: stack.name,
    ok: false,
    evidence: [],
    features,
    size: null,
    gflops: null,
    bandwidthGBs: null,
    problem,
  };
}
