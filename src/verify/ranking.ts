import type { Api } from "../catalog/names.ts";

/** One API of one stack. Figures come only from a real card, on which every check has passed. */
export interface MeasuredStack {
  stack: string;
  api: Api;
  ok: boolean;
  gflops: number | null;
  bandwidthGBs: number | null;
  matrixGflops: number | null;
  promptTokensPerSecond: number | null;
  tokensPerSecond: number | null;
  problem?: string;
}

export interface Best {
  /** The model, or the programs of an API. */
  job: "model" | Api;
  stack: string;
  /** Other stacks that the measurements cannot tell from it. */
  tied: string[];
}

/** Timings vary by about this share from run to run. */
const noise = 0.03;

/** `measured` is in the order of preference, which settles ties. */
export function bestStacks(measured: MeasuredStack[], apis: Api[]): Best[] {
  return [
    ...bestFor("model", measured, ({ tokensPerSecond }) => tokensPerSecond ?? 0),
    ...apis.flatMap((job) =>
      bestFor(
        job,
        measured.filter(({ api }) => api === job),
        kernelScore,
      ),
    ),
  ];
}

function bestFor(job: Best["job"], measured: MeasuredStack[], score: (row: MeasuredStack) => number): Best[] {
  const top = Math.max(0, ...measured.map(score));
  const [stack, ...tied] = measured.filter((row) => score(row) >= top * (1 - noise)).map((row) => row.stack);
  return stack && top > 0 ? [{ job, stack, tied }] : [];
}

/** The geometric mean, so that no unit outweighs another. */
function kernelScore({ gflops, bandwidthGBs, matrixGflops }: MeasuredStack): number {
  return Math.cbrt((gflops ?? 0) * (bandwidthGBs ?? 0) * (matrixGflops ?? 0));
}
