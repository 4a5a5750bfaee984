import { Failure } from "../../base/errors.ts";
import type { LockedFile } from "./locked-packages.ts";

/** A locked file has left the mirrors, and the snapshot archive did not give it. */
export class FileUnavailable extends Failure {
  constructor(
    message: string,
    readonly file: LockedFile,
    /** The snapshot archive was busy or down, and did not say that it lacks the file. */
    readonly mayComeLater: boolean,
  ) {
    const mend = mayComeLater ? "try again later" : "set GPUENV_SNAPSHOT to a snapshot archive that has it";
    super("file-unavailable", message, { hint: `${mend}, or take today's versions with gpuenv lock --update` });
  }
}
