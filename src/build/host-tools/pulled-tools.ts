import { existsSync } from "node:fs";
import { keyOf } from "../../base/digest.ts";
import { Failure } from "../../base/errors.ts";
import type { HostTools } from "../../runtime/host-tools.ts";
import type { StoredTools, ToolServices } from "./stored-tools.ts";

/**
 * For an image that the user has named, and no project. It must run with no mirror, also where it was built from other
 * versions than gpuenv's tools. Then, and only then, its own programs start it.
 */
export function toolsForPulled(tools: StoredTools, { store, reporter }: ToolServices): HostTools {
  let chosen: Promise<string> | undefined;
  const choose = async (imageRoot: string): Promise<string> => {
    // The record keeps each later run from waiting for the mirror again.
    const record = keyOf("starts with its own tools", imageRoot);
    if (!(await tools.has("common")) && existsSync(await store.lease("pulls", record))) return imageRoot;
    try {
      return await tools.folder("common", imageRoot);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      reporter.warn(`the pulled image's own bubblewrap starts it, since gpuenv's cannot be had: ${error.message}`);
      await store.writeRecord("pulls", record, true);
      return imageRoot;
    }
  };
  return {
    folder: (kit, imageRoot) => {
      if (kit !== "common" || !imageRoot) return tools.folder(kit);
      chosen ??= choose(imageRoot);
      return chosen;
    },
  };
}
