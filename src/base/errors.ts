interface ErrorDetails {
  /** The next step for the user. */
  hint?: string;
  cause?: unknown;
}

export interface ErrorJson {
  code: string;
  message: string;
  hint?: string;
}

/** An error that users see: a stable code for scripts, what was seen, and what to do. */
export abstract class GpuenvError extends Error {
  abstract readonly exitStatus: 1 | 2;
  readonly hint: string | undefined;

  constructor(
    readonly code: string,
    message: string,
    details: ErrorDetails = {},
  ) {
    super(message, { cause: details.cause });
    this.hint = details.hint;
  }

  toJSON(): ErrorJson {
    return { code: this.code, message: this.message, hint: this.hint };
  }
}

/** A wrong or impossible request. */
export class Refusal extends GpuenvError {
  readonly exitStatus = 2;
}

/** A check, build or download that failed. */
export class Failure extends GpuenvError {
  readonly exitStatus = 1;
}

/** The code of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function unexpected(cause: unknown): Failure {
  const hint = "this may be a fault in gpuenv: run it again with GPUENV_DEBUG=1 and report the output";
  return new Failure("unexpected", messageOf(cause), { hint, cause });
}
