import { Failure, GpuenvError, messageOf, systemCode, unexpected } from "../base/errors.ts";
import type { Settings } from "./settings.ts";

/** Gives a cause and a next step to errors that can come from anywhere, such as a full disk. */
export function explainError(error: unknown, { storeFolder }: Settings): GpuenvError {
  if (error instanceof GpuenvError) return error;
  const message = messageOf(error);
  switch (systemCode(error)) {
    case "ENOSPC":
    case "EDQUOT":
      return new Failure("disk-full", `the disk is full: ${message}`, {
        cause: error,
        hint: `free some space (gpuenv prune shows what ${storeFolder} holds), or set GPUENV_HOME to a larger disk`,
      });
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return new Failure("permission-denied", message, {
        cause: error,
        hint: `check who owns that path and whether it is read-only; GPUENV_HOME moves the store from ${storeFolder}`,
      });
    default:
      return unexpected(error);
  }
}
