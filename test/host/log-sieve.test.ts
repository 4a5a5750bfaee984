import { expect, test } from "vitest";
import { LogSieve } from "../../src/host/log-sieve.ts";

const share = 4000;
async function sieved(pieces) {
  const sieve = new LogSieve(share);
  await sieve.read(pieces);
  return sieve;
}
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`);
/** A word of letters alone, so that no two lines look alike. */
const word = (index) => String(index).replace(/\d/g, (digit) => "bcdjkmqwxz"[digit]);

test("keeps a short text as it is, however it arrives", async () => {
  const text = `${"Name: gfx803\r\n".repeat(400)}end`;
  expect((await sieved(text.match(/.{1,7}/gs))).text()).toBe(text);
});

test.each([
  [
    "lines that differ in their numbers",
    (index) => `[${index}.5] amdgpu: offloaded ${1 + (index % 30)}/33 layers to GPU`,
  ],
  ["unlike lines", (index) => `request ${word(index)}`],
  ["unlike lines about a GPU", (index) => `amdgpu: ${word(index)}`],
  ["unlike errors", (index) => `error: ${word(index)}`],
])("keeps a failure in the middle of %s, in bounded room", async (_, noise) => {
  const failure = "[7.5] amdgpu: offloaded 0/33 layers to GPU\n";
  const sieve = await sieved([...lines(5000, noise), failure, ...lines(5000, noise)]);
  expect(sieve.text()).toContain(failure);
  expect(sieve.text().length).toBeLessThan(7 * share);
  expect(sieve.hasOverflowed).toBe(false);
});

test("says so when errors about a GPU have found no room", async () => {
  expect((await sieved(lines(5000, (index) => `amdgpu: error ${word(index)}`))).hasOverflowed).toBe(true);
});

test("finds a message anywhere in one endless line", async () => {
  for (let length = 60_000; length < 70_000; length += 997) {
    const text = `${"x ".repeat(length / 2)} PCI rejects atomics, amdgpu failed ${"x ".repeat(30_000)}`;
    expect((await sieved(text.match(/.{1,1000}/g))).text()).toContain("PCI rejects atomics, amdgpu failed");
  }
});
