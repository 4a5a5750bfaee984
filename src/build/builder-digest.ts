import { readFileSync } from "node:fs";
import { keyOf } from "../base/digest.ts";
import { shippedPath } from "../base/installation.ts";

/** The TypeScript that has a say in a layer's bytes, once a step's inputs are settled. */
export const builderSources = [
  "build/base-root.ts",
  "build/deb-members.ts",
  "build/decoded-blocks.ts",
  "build/hollow-tar.ts",
  "build/loans.ts",
  "build/plain-packages.ts",
  "build/prune-rules.ts",
  "build/run-step.ts",
  "build/run-steps.ts",
  "oci/file-time.ts",
  "oci/layer-writer.ts",
  "oci/link-layers.ts",
  "oci/tar-header.ts",
  "oci/tar-members.ts",
  "oci/tree-writer.ts",
  "oci/unpack-tar.ts",
  "runtime/build-command.ts",
  "runtime/local/call-filter.ts",
  "runtime/local/writable-root.ts",
  "runtime/sandbox/overlay.ts",
];

// A package ships no sources, so the bundles are given the result.
declare const BUILDER_DIGEST: string;
let digest = typeof BUILDER_DIGEST === "string" ? BUILDER_DIGEST : undefined;

export function builderDigest(): string {
  digest ??= keyOf(builderSources.map((path) => readFileSync(shippedPath("src", path), "utf8")));
  return digest;
}
