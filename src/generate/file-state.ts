/**
 * How a file stands before anything is written.
 * - `outdated`: as gpuenv wrote it, and due to change. `edited`: changed since. `foreign`: never gpuenv's.
 * - `obsolete`: as gpuenv wrote it, and no longer needed. `released`: no longer needed, and edited.
 */
export type FileState = "current" | "missing" | "outdated" | "edited" | "foreign" | "blocked" | "obsolete" | "released";
