import { expect, it, vi } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { reportText } from "../../src/cli/report-text.ts";
import { noHost } from "../../src/host/host-facts.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { runChecks } from "../../src/verify/verify.ts";
import { silentReporter } from "../support/reporter.ts";

it.each(["clover", "rocm"])("neither announces nor starts a cpu level on %s, which has none", async (stack) => {
  const request = { gpu: "vega64", stack, apps: [], needs: [], packages: [], force: false };
  const plan = makePlan(request, await loadCatalog(), noHost);
  const start = vi.fn();
  const report = await runChecks(
    { plan, host: noHost, runtime: { start } },
    { ...silentReporter, start },
    { on: "cpu" },
  );
  expect(start).not.toHaveBeenCalled();
  expect(report.evidence).toEqual([]);
  const text = reportText({ ...report, image: { size: 0 }, findings: [] });
  expect(text.split("\n\n")[1]).toBe("cpu\n  skip  device  this stack has no CPU driver");
});
