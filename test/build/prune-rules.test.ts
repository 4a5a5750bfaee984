import { expect, it } from "vitest";
import { maySurvivePruning } from "../../src/build/prune-rules.ts";

it("gives up a path only where dpkg's verdict is certain", () => {
  const prune = ["/usr/lib/clc/*"];
  const plain = maySurvivePruning({ prune, keep: ["/usr/lib/clc/spirv6?-*"] });
  expect(["usr/lib/clc/a/b", "usr/lib/clc/spirv64-x", "usr/lib/x"].map(plain)).toEqual([false, true, true]);
  expect(maySurvivePruning({ prune, keep: ["/usr/lib/clc/[[:digit:]]*"] })("usr/lib/clc/7")).toBe(true);
});
