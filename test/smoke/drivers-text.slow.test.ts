import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { buildFakeDriver, fakeDriver, folder, inImage, parseRun } from "./smoke.ts";

beforeAll(buildFakeDriver);

const shellBytes = (bytes) => `"$(printf '${[...bytes].map((byte) => `\\${byte.toString(8)}`).join("")}')"`;

/** Crashes a driver that has this name and prints these words. Throws unless the JSON is well-formed UTF-8. */
async function crashDriver({ name = Buffer.from("polaris10"), words = Buffer.from(""), repeats = 1 }) {
  const script = `FAKE_DEVICES=${shellBytes(name)}';gpu;1002;amd;0000:01:00.0;67df;0' FAKE_WORDS=${shellBytes(words)} \
    gpuenv-smoke --json --on hardware --only vector > report.json`;
  const env = { ...fakeDriver, FAKE_FAULT: "crash", FAKE_REPEATS: repeats };
  const result = await inImage(["sh", "-c", script], { env });
  const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(join(folder, "report.json")));
  return parseRun({ ...result, stdout: text.trimEnd() }).check("vector");
}

test("UTF-8 in a driver's name and log stays as it is", async () => {
  const text = 'Radeon™ "é" \\ 显卡 🙂\t\x1b\x7f';
  const check = await crashDriver({ name: Buffer.from(text), words: Buffer.from(text) });
  expect(check.device).toBe(text);
  expect(check.log).toContain(text);
});

test("other bytes become replacement characters", async () => {
  // Latin-1, a lone continuation, an overlong slash, a surrogate, U+110000, and a character with no end.
  const bytes = Buffer.from(["e9", "80", "c0af", "eda080", "f4908080", "e284"].join("2e"), "hex");
  const check = await crashDriver({ name: bytes, words: bytes });
  expect(check.device).toBe("�.�.��.���.����.��");
  expect(check.log).toContain(check.device);
});

test("a log that is cut in the middle of a character keeps the others", async () => {
  // The log has room for 8,191 bytes, which is three more than a whole number of these.
  const check = await crashDriver({ words: Buffer.from("🙂"), repeats: 5000 });
  expect(check.log).toBe(`���${"🙂".repeat(2047)}`);
});
