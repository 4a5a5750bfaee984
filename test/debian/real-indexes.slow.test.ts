import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { shippedPath } from "../../src/base/installation.ts";
import { Scope } from "../../src/base/scope.ts";
import { anyOf } from "../../src/build/prune-rules.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { ArchiveHttp } from "../../src/sources/debian/archive-http.ts";
import { PackageIndex } from "../../src/sources/debian/package-index.ts";
import { packageRequest } from "../../src/sources/debian/package-request.ts";
import { resolveGroups } from "../../src/sources/debian/resolve-groups.ts";
import { SuiteReader } from "../../src/sources/debian/suite-reader.ts";
import { Store } from "../../src/store/store.ts";
import { sharedStore, temporaryFolder } from "../support/gpuenv.ts";
import { realRoots } from "../support/mirror.ts";
import { silentReporter } from "../support/reporter.ts";
import { aptWith } from "./apt.ts";
import { requestFor, versionsIn } from "./fixtures.ts";

const services = {
  http: new ArchiveHttp({ env: process.env }, new Scope(), silentReporter),
  store: new Store(sharedStore),
  reporter: silentReporter,
};
afterAll(() => services.store.close());

const catalog = await loadCatalog();

/** Each stack of a suite with all its add-ons, and each app on the Mesa stack that offers what it needs. */
function requestsOn(name) {
  const suite = catalog.suites.find((one) => one.name === name);
  const suits = (stack, app) =>
    !app.unsuitable[stack.name] &&
    (app.parts.every(({ api }) => !api) || app.parts.some(({ api }) => api === stack.api)) &&
    app.needs.every((need) => stack.offers.some(({ features }) => features.includes(need)));
  const stacks = catalog.stacks.filter((stack) => stack.suite === name && stack.packages.length > 0);
  const hosts = stacks.filter((stack) => ["rusticl", "vulkan"].includes(stack.name));
  const choices = [
    ...stacks.map((stack) => ({ stack, addOns: stack.addOns, apps: [] })),
    ...catalog.apps
      .filter((app) => app.packages.length > 0)
      .map((app) => ({ stack: hosts.find((stack) => suits(stack, app)), addOns: [], apps: [app] })),
  ];
  return choices
    .filter(({ stack }) => stack)
    .map((choice) => {
      const simulator = catalog.simulators.find((one) => one.name === choice.stack.simulator);
      const title = [choice.stack, ...choice.apps].map((one) => one.name).join(" with ");
      // Bounds are left out: when Debian moves past them, the resolver is not at fault.
      return [title, { ...packageRequest({ ...choice, suite, simulator, packages: [] }), bounds: {} }];
    });
}

describe.each(["trixie", "forky"])("on Debian %s", (suite) => {
  let index;
  let apt;
  beforeAll(async () => {
    const query = { suite, sources: [], roots: await realRoots(), allowExpired: true, patience: "full" };
    const { packages: files } = await new SuiteReader(services, shippedPath("images/keys")).read(query);
    const packages = new PackageIndex(files);
    index = packages;
    const texts = files.map(({ bytes }) => {
      const path = join(temporaryFolder(), "Packages");
      writeFileSync(path, bytes.subarray(0, bytes.length));
      return path;
    });
    apt = aptWith(texts);
  });

  test("keeps a trimmed package whole for all that depend on it", async () => {
    const trims = (await loadCatalog()).stacks.filter((stack) => stack.suite === suite).flatMap(({ trim }) => trim);
    for (const { package: trimmed, unless } of trims) {
      const users = [...index.names()].filter((name) =>
        JSON.stringify(index.versionsOf(name)[0].depends).includes(`"${trimmed}"`),
      );
      expect(users).toContain("libz3-dev");
      expect(users.filter((name) => !anyOf(unless).test(name))).toEqual([]);
    }
    expect(trims.length > 0).toBe(suite === "trixie");
  });

  const answers = new Map();

  /** apt is asked for a group's packages together with all that lies below it. `only` picks groups by name. */
  async function compare(request, only) {
    const groups = resolveGroups(request, index);
    const installed = new Map();
    for (const { name, on, packages } of request.groups) {
      const below = installed.get(on) ?? [];
      installed.set(name, [...below, ...versionsIn(groups[name])].sort());
      const wanted = [...(on ? below : index.essentialNames()), ...packages];
      if (only && !name.startsWith(only)) continue;
      if (!answers.has(wanted.join())) answers.set(wanted.join(), await apt(wanted));
      expect(installed.get(name), name).toEqual(answers.get(wanted.join()));
    }
  }

  test.each(requestsOn(suite))("picks what apt picks for %s", (title, request) =>
    compare(request, title.includes(" with ") && "app:"),
  );

  test("picks what apt picks for a seeded sample of other packages", async () => {
    const names = [...index.names()];
    const name = fc.nat(names.length - 1).map((i) => names[i]);
    const agrees = fc.asyncProperty(fc.noBias(name), (one) => compare(requestFor(["mawk", one])));
    await fc.assert(agrees, { seed: 1, numRuns: 6, endOnFailure: true });
  });

  test("refuses a package that would bring in a second OpenCL driver", () => {
    const request = requestFor([], {
      groups: [
        { name: "stack", packages: ["mesa-opencl-icd"] },
        { name: "extra", on: "stack", packages: ["rocm-opencl-icd"], forbid: { "opencl-icd": "one is enough" } },
      ],
    });
    expect(() => resolveGroups(request, index)).toThrow(/rocm-opencl-icd provides opencl-icd.*one is enough/);
  });
});
