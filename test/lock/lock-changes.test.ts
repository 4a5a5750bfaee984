import { expect, it } from "vitest";
import { describeChanges } from "../../src/lock/lock-changes.ts";

it("names the suites only where the changes span several", () => {
  const added = { suite: "forky", package: "make", from: null, to: "4.4" };
  const moved = { suite: "trixie", package: "make", from: "4.3", to: "4.4" };
  expect(describeChanges([moved])).toBe("  ~ make 4.3 -> 4.4");
  expect(describeChanges([added, moved])).toBe("Debian forky:\n  + make 4.4\nDebian trixie:\n  ~ make 4.3 -> 4.4");
});
