import { homedir, hostname, userInfo } from "node:os";
import type { Identity } from "../base/redact.ts";

/** The names that a report must not hold. */
export function ownIdentity(env: NodeJS.ProcessEnv): Identity {
  return { user: env.SUDO_USER || env.USER || env.LOGNAME || accountName(), hostName: hostname(), home: homedir() };
}

export function accountName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no passwd entry.
    return undefined;
  }
}
