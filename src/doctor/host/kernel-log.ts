import { closeSync, constants, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { systemCode } from "../../base/errors.ts";

const maxBytes = 8_000_000;

/** This boot's messages about AMD's drivers. Most distributions keep the log from ordinary users; then it is empty. */
export function readKernelLog(sysroot: string): string {
  const log = readToEnd(join(sysroot, "dev/kmsg")) || readToEnd(join(sysroot, "var/log/dmesg"));
  return log
    .split("\n")
    .filter((line) => /amdgpu|amdk[cf]|amdttm|kfd|radeon|\[drm/i.test(line))
    .map((line) => line.replace(/^\d+,\d+,\d+,[^;]{1,80};/, ""))
    .join("\n");
}

/** /dev/kmsg gives one record a read, and fails with EAGAIN after the last. */
function readToEnd(file: string): string {
  const buffer = Buffer.allocUnsafe(64 * 1024);
  const decoder = new StringDecoder();
  let text = "";
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    for (
      let size = readSync(descriptor, buffer);
      size > 0 && text.length < maxBytes;
      size = readSync(descriptor, buffer)
    )
      text += decoder.write(buffer.subarray(0, size));
  } catch (error) {
    if (!systemCode(error)) throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return text;
}
