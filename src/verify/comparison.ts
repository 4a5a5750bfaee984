import type { Feature } from "../catalog/fields.ts";
import type { Level } from "../catalog/levels.ts";
import { type Image, summariseImage } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { firstProblem, passedOnCard } from "./grade.ts";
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

export function comparedStack(plan: Plan, image: Image, report: Report): ComparedStack {
  const { ok, evidence, benchmark } = report;
  const untried = untriedStack(plan, ok ? undefined : firstProblem(report));
  return { ...untried, ok, evidence, size: summariseImage(image).size, ...(passedOnCard(report) && benchmark) };
}

export function untriedStack({ stack, features }: Plan, problem?: string): ComparedStack {
  const unmeasured = { size: null, gflops: null, bandwidthGBs: null };
  return { stack: stack.name, ok: false, evidence: [], features, ...unmeasured, problem };
}
