import { Refusal } from "../../base/errors.ts";
import { type Escape, plainText } from "../escapes.ts";

/** An instruction ends at a line break, and no escape stands for one. */
function oneLine(value: unknown): string {
  const text = plainText(value);
  if (!/[\r\n]/.test(text)) return text;
  throw new Refusal("unwritable-text", `${JSON.stringify(text)} holds a line break, which a Containerfile cannot`, {
    hint: "remove it from the profile that gave the text, or build the image with gpuenv build",
  });
}

export const containerfileEscapes: Record<string, Escape> = {
  /** The value of an ENV or a LABEL. */
  quoted: (value) => `"${oneLine(value).replace(/["$\\]/g, "\\$&")}"`,
};
