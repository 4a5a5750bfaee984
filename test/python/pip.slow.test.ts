import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { open } from "../../src/api/index.ts";
import { folderWith } from "../generate/generated-folder.ts";
import { gpuenv, gpuenvJson, testEnvironment } from "../support/gpuenv.ts";
import { sha256 } from "../support/mirror-archive.ts";
import { noIndexSettings, sourceArchive, startIndex, wheel } from "../support/python-index.ts";

// It would end the build if Python started with it installed.
const trap = { "trap.pth": "import os; os.environ.get('FILE_TIME') and os._exit(9)\n" };
const index = await startIndex([
  await wheel("app", "1.0", {
    requires: ["Lib_A>=1", 'plot; extra == "plots"', 'absent; os_name == "nt"'],
    files: trap,
  }),
  await wheel("app", "8.0", { yanked: true }),
  await wheel("app", "9.0", { requiresPython: "<3" }),
  sourceArchive("app", "10.0"),
  await wheel("lib-a", "1.0", { advisories: ["GHSA-test"] }),
  await wheel("plot", "1.0", { requires: ["six"] }),
  await wheel("six", "99"),
  await wheel("nmupy", "1.0"),
  await wheel("numba", "1.0"),
  await wheel("strict", "1.0", { requires: ["lib-a<1"] }),
  await wheel("lib-a", "0.5"),
  sourceArchive("unbuilt", "1.0"),
  await wheel("addressed", "1.0", { requires: ["other @ file:///tmp/other"] }),
  await wheel("driver", "1.0", { files: { "driver/pocl.icd": "" } }),
]);
afterAll(index.close);

const profile = { version: 1, name: "mine", summary: "An app", packages: ["python3-six"], pip: ["lib-a<2"] };
const pipSetup = 'echo "mended = True" >>"$SITE/lib_a/__init__.py"';
const env = { ...index.env, GPUENV_PROFILES: folderWith({ "apps/mine.yaml": { ...profile, pipSetup } }) };
const cwd = folderWith({ "gpuenv.yaml": "# Mine.\r\ngpu: rx580\r\npip:\r\n  - App # the main one\r\n" });
const read = (name) => readFileSync(join(cwd, name), "utf8");
const both = () => [read("gpuenv.yaml"), read("gpuenv.lock")];
const locked = () => JSON.parse(read("gpuenv.lock")).environments[0];
const versions = () => locked().python.wheels.map(({ name, version }) => `${name} ${version}`);
const offline = { ...env, PIP_INDEX_URL: "http://127.0.0.1:9/simple", GPUENV_MIRROR: "http://127.0.0.1:9/debian" };

async function succeed(args, variables = env) {
  const { json, stderr, exitCode } = await gpuenvJson(args, { cwd, env: variables });
  expect(exitCode, JSON.stringify(json) + stderr).toBe(0);
  return json;
}

describe("a project with Python packages", { sequential: true }, () => {
  test("is locked with hashes and no address, and nothing is downloaded for that", async () => {
    expect((await gpuenv(["lock", "--check"], { cwd, env })).exitCode).toBe(1);
    await succeed(["lock", "--update"]);
    expect(versions()).toEqual(["app 1.0", "lib-a 1.0"]);
    expect(locked().python.wheels[0]).toMatchObject({ sha256: sha256(index.files[0].bytes), needs: ["lib-a"] });
    expect(read("gpuenv.lock")).not.toMatch(/127\.0\.0\.1|:\/\//);
    expect(index.downloads()).toEqual([]);
    await succeed(["lock", "--check"], offline);
  });

  test("add resolves an app's wheels with the user's, takes Debian's first, and keeps locked versions", async () => {
    index.files.push(await wheel("lib-a", "1.5"), await wheel("lib-a", "2.0"));
    const { changes } = await succeed(["add", "mine", "pip:app[plots]"]);
    expect(changes.filter(({ from }) => from !== null)).toEqual([]);
    expect(versions()).toEqual(["app 1.0", "lib-a 1.0", "plot 1.0"]);
    expect(locked().python.fromDebian).toMatchObject([{ name: "six" }]);
    expect(read("gpuenv.yaml")).toBe(
      "# Mine.\r\ngpu: rx580\r\npip:\r\n  - app[plots] # the main one\r\nwith: [mine]\r\n",
    );
  });

  test("the image has them and no trace of the index, and then works offline", async () => {
    const script = `app-tool; python -c 'import lib_a, six; print(lib_a.mended, six.__file__)'
      ls /opt/venv/lib/*/site-packages/app/__pycache__; ! grep -r ${index.host} /opt/venv /etc`;
    const { stdout, stderr, exitCode } = await gpuenv(["run", "--", "bash", "-elc", script], { cwd, env });
    expect(exitCode, stderr).toBe(0);
    expect(stdout).toMatch(/^app 1\.0\nTrue \/usr\/lib\/python3\/dist-packages\/six\.py\n__init__\.cpython-\d+\.pyc$/);

    await succeed(["build", "--sbom", "sbom.json"], offline);
    expect(JSON.parse(read("sbom.json")).packages.find(({ name }) => name === "plot")).toMatchObject({
      checksums: [{ checksumValue: locked().python.wheels[2].sha256 }],
      externalRefs: [{ referenceLocator: expect.stringMatching(/^pkg:pypi\/plot@1\.0/) }],
    });
  });

  test("outdated and --dry-run show newer versions, and write nothing", async () => {
    const before = both();
    const { packages } = await succeed(["outdated"]);
    expect(packages.filter(({ suite }) => suite === "pypi")).toEqual([
      {
        suite: "pypi",
        package: "lib-a",
        locked: "1.0",
        update: "1.5",
        newest: "2.0",
        security: true,
        advisories: ["GHSA-test"],
      },
    ]);
    expect((await gpuenv(["lock", "--update", "--dry-run"], { cwd, env })).stdout).toContain("~ pip:lib-a 1.0 -> 1.5");
    expect(both()).toEqual(before);
  });

  test.each([
    ["pip:tinygard", "unknown-package", /did you mean pip:tinygrad\?/],
    ["pip:unbuilt", "no-wheel", /source only.*gpuenv add python3-unbuilt/],
    ["pip:app>=10", "no-wheel", /has no wheel for Python 3.*allow a version that has one \(1\.0\)/],
    ["pip:addressed", "no-wheel", /other is asked for by its address.*addressed needs it/],
    ["pip:strict", "unresolvable", /strict 1\.0 depends on lib-a<1/],
    ["pip:driver", "forbidden-package", /brings an OpenCL driver/],
    ["darktabel", "unknown-package", /did you mean darktable\?/],
    ["gti", "unknown-package", /did you mean git,/],
    ["rusticl", "unknown-package", /write stack: rusticl/],
    ["-r", "usage", /files need no flag/],
    ["numpy>=2", "invalid-package", /write 'pip:numpy>=2'/],
  ])("add %s fails with %s, and leaves both files", async (name, code, said) => {
    const before = both();
    const { json, exitCode } = await gpuenvJson(["add", name], { cwd, env });
    expect([exitCode, json.error?.code], json.error?.message).toEqual([2, code]);
    expect(JSON.stringify(json.error)).toMatch(said);
    expect(both()).toEqual(before);
    expect(index.downloads().filter((file) => file.endsWith(".gz"))).toEqual([]);
  });

  test("what is there already changes nothing, and remove explains what is not", async () => {
    expect(await succeed(["add", "pip:APP", "Mine"], offline)).toMatchObject({ written: false });
    expect((await gpuenv(["remove", "pip:plot"], { cwd, env })).stderr).toContain("because pip:app needs it");
    expect((await gpuenv(["remove", "mien"], { cwd, env })).stderr).toContain("did you mean mine");
  });

  test("an import that changes only wheels needs no Debian mirror", async () => {
    const { groups } = locked();
    writeFileSync(join(cwd, "requirements.txt"), "Lib_A == 1.5\n");
    const { changes } = await succeed(["add", "requirements.txt"], { ...offline, PIP_INDEX_URL: index.url });
    expect(changes).toEqual([{ suite: "pypi", package: "lib-a", from: "1.0", to: "1.5" }]);
    expect(locked().groups).toEqual(groups);
  });

  test("--check fails on a stale or damaged lock, and --dry-run shows the mending", async () => {
    const [file, lock] = both();
    writeFileSync(join(cwd, "gpuenv.lock"), lock.replace(/^.*"name": "lib-a".*\n/m, ""));
    const damaged = await gpuenvJson(["lock", "--check"], { cwd, env });
    expect([damaged.exitCode, damaged.json.problem.message]).toEqual([
      1,
      expect.stringContaining("pip:lib-a is needed"),
    ]);

    writeFileSync(join(cwd, "gpuenv.lock"), lock);
    writeFileSync(join(cwd, "gpuenv.yaml"), `${file}package: [make]\r\n`);
    const stale = await gpuenv(["lock", "--check"], { cwd, env });
    expect([stale.exitCode, stale.stdout]).toEqual([1, expect.stringContaining("+ package: make")]);
    const { changes } = await succeed(["lock", "--dry-run"], { ...env, PIP_INDEX_URL: offline.PIP_INDEX_URL });
    expect(changes).toMatchObject([{ package: "make", from: null }]);
    expect(read("gpuenv.lock")).toBe(lock);
    writeFileSync(join(cwd, "gpuenv.yaml"), file);
  });

  test("removing them all leaves a lock with no trace of Python", async () => {
    const library = await open({ cwd, env: { ...process.env, ...testEnvironment, ...env } });
    onTestFinished(() => library.close());
    const { removed } = await library.remove({ names: ["app", "pip:lib_a", "mine"] });
    expect(removed.map(({ name }) => name)).toEqual(["mine", "app[plots]", "lib-a==1.5"]);
    await expect(library.add({ names: ["pip:"] })).rejects.toMatchObject({ code: "invalid-requirement" });
    expect(await library.lock({ check: true })).toEqual(await succeed(["lock", "--check"]));
    expect(read("gpuenv.yaml")).toBe("# Mine.\r\ngpu: rx580\r\npip: []\r\nwith: []\r\n");
    expect(read("gpuenv.lock")).not.toMatch(/python|pip|wheel/i);
  });
});

test.each(["rusticl", "mesa"])("with no setting, the index is that of the locked pip (%s)", async (stack) => {
  const options = { cwd: folderWith({ "gpuenv.yaml": `gpu: rx580\nstack: ${stack}\n` }), env: noIndexSettings };
  const { stderr, exitCode } = await gpuenv(["add", "pip:six"], options);
  expect(exitCode, stderr).toBe(0);
  const [{ python }] = JSON.parse(readFileSync(join(options.cwd, "gpuenv.lock"), "utf8")).environments;
  expect(python.wheels).toMatchObject([{ name: "six" }]);
});

test("add warns of a package whose name is a slip away from a well-known one", async () => {
  const options = { cwd: folderWith({ "gpuenv.yaml": "gpu: rx580\n" }), env: index.env };
  const { stderr, exitCode } = await gpuenv(["add", "pip:nmupy", "pip:numba", "pip:six"], options);
  expect([exitCode, stderr.match(/^warning: .*?;/gm)]).toEqual([
    0,
    ["warning: pip:nmupy is another package than pip:numpy;"],
  ]);
});

test("a file that is saved while add resolves is not overwritten", async () => {
  const folder = folderWith({ "gpuenv.yaml": "gpu: rx580\n" });
  // The store remembers what it has resolved, and then asks no index.
  const adding = gpuenvJson(["add", `pip:six!=${Date.now()}`], { cwd: folder, env: index.env });
  index.onRequest = () => writeFileSync(join(folder, "gpuenv.yaml"), "gpu: vega56\n");
  expect((await adding).json.error.code).toBe("file-changed");
  expect([readFileSync(join(folder, "gpuenv.yaml"), "utf8"), existsSync(join(folder, "gpuenv.lock"))]).toEqual([
    "gpu: vega56\n",
    false,
  ]);
});

test("add says when an app brings another stack, and how to keep the API that goes", async () => {
  const folder = folderWith({ "gpuenv.yaml": "gpu: rx580\n" });
  const profile = { version: 1, name: "shader", summary: "An app", needs: ["vulkan"], packages: ["make"] };
  const options = { cwd: folder, env: { GPUENV_PROFILES: folderWith({ "apps/shader.yaml": profile }) } };
  await gpuenv(["lock"], options);
  const { stderr } = await gpuenv(["add", "shader"], options);
  expect(stderr).toContain("changes from rusticl to vulkan, which has no opencl; to keep it, write stack: mesa ");
  expect((await gpuenv(["remove", "shader"], options)).stderr).not.toContain("changes from");
});
