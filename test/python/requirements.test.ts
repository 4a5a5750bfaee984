import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { normalRequirements } from "../../src/plan/python.ts";
import { readPyproject } from "../../src/project/pyproject.ts";
import { RequirementsFiles } from "../../src/project/requirements-files.ts";
import { folderWith } from "../debian/fixtures.ts";

function errorOf(work) {
  try {
    work();
  } catch (error) {
    return `${error.code}: ${error.message}\n${error.hint}`;
  }
  throw new Error("it did not fail");
}

describe("a requirement", () => {
  test.each([
    ["NumPy", "numpy"],
    [" Foo_Bar.baz [ B , a ] ( >= 1.0 , != 1.5.* ) ", "foo-bar-baz[a,b]>=1.0,!=1.5.*"],
    ["torch==2.5.1+cpu", "torch==2.5.1+cpu"],
    ["a~=1!2.0rc1.post2.dev3", "a~=1!2.0rc1.post2.dev3"],
    ["numpy\u00a0>=\t2", "numpy>=2"],
    [
      "a;python_version<'3.9' or (os_name=='nt' and 'x' not in sys_platform)",
      "a; python_version<'3.9' or (os_name=='nt' and 'x' not in sys_platform)",
    ],
  ])("%j is %s", (typed, normal) => expect(normalRequirements([typed])).toEqual([normal]));

  test.each([
    ["<3", /quote a requirement that has a comma/],
    ["numpy=2.1", /two equals signs/],
    ["numpy scipy", /each requirement by itself/],
    ["numpy,scipy", /each requirement by itself/],
    ["pip:numpy", /leave out pip:/],
    ["requirements.txt", /--from FILE/],
    ["--index-url=x", /PIP_INDEX_URL/],
    ["./mine", /holds no address/],
    ["mine-1.0-py3-none-any.whl", /holds no address/],
    ["a @ https://me:secret@example.org/a.zip", /"a @ https:\/\/example.org\/a.zip".*holds no address/s],
    ["a>=1.*", /write a name/],
    ["a~=1", /write a name/],
    ["a; $(touch x)", /write a name/],
    ["a; python_version", /write a name/],
    ["a\n--index-url x", /invalid-requirement/],
  ])("%j is refused", (typed, said) => expect(errorOf(() => normalRequirements([typed]))).toMatch(said));
});

function imported(files, extras = [], folder = folderWith(files)) {
  const [reader, file] = [new RequirementsFiles([folder]), join(folder, Object.keys(files)[0])];
  if (file.endsWith(".toml")) readPyproject(file, extras, reader);
  else reader.read(file);
  return reader.result();
}

describe("requirements.txt", () => {
  const text = "# Mine\n\nNumPy >= 2, \\\n  < 3  # why\ntinygrad[arm]==0.11 ; sys_platform == 'linux'\n";
  const requirements = ["numpy>=2,<3", "tinygrad[arm]==0.11; sys_platform == 'linux'"];

  test.each([
    ["line feeds", text],
    ["Windows line endings and a byte-order mark", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["PowerShell's UTF-16", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["indents and no last line feed", text.replace(/^/gm, "  ").trimEnd()],
  ])("reads the same with %s", (_, content) =>
    expect(imported({ "r.txt": content })).toEqual({ requirements, warnings: [] }),
  );

  test("follows includes once, applies constraints, and says what it leaves out", () => {
    const result = imported({
      "r.txt":
        "-r more/a.txt\n-c limits.txt\n--index-url https://me:secret@example.org/\n-e .\nb==1 \\\n --hash=sha256:00\n",
      "more/a.txt": "a\n--requirement=../r.txt\n",
      "limits.txt": "A<2\nother==3\n",
    });
    expect(result.requirements).toEqual(["a<2", "b==1"]);
    expect(result.warnings).toEqual([
      expect.stringMatching(/r\.txt:3: --index-url is left out: .*PIP_INDEX_URL/),
      expect.stringMatching(/r\.txt:4: -e \. is left out/),
      expect.stringMatching(/^--hash is left out/),
      expect.stringMatching(/^constraints .*: other$/),
    ]);
    expect(result.warnings.join()).not.toContain("secret");
  });

  test.each([
    ["a\ngit+https://example.org/a.git", /r\.txt:2: .*holds no address/s],
    ["a\n-e ./sub", /r\.txt:2: .*holds no address/s],
    ["a\n<<<<<<< HEAD", /r\.txt:2: .*unfinished merge/],
    ["```\na\n```", /r\.txt:1: .*Markdown fence/],
    ["-r absent.txt", /cannot read .*absent\.txt/],
  ])("refuses %j by its line", (content, said) => expect(errorOf(() => imported({ "r.txt": content }))).toMatch(said));

  test("includes nothing from outside the project, whose words would go to the index", () => {
    const outside = join(folderWith({ token: "secret" }), "token");
    expect(errorOf(() => imported({ "r.txt": `-r ${outside}` }))).toMatch(/outside the project/);
    const folder = folderWith({ "r.txt": "-r link.txt" });
    symlinkSync(outside, join(folder, "link.txt"));
    expect(errorOf(() => imported({ "r.txt": "" }, [], folder))).toMatch(/outside the project/);
    expect(errorOf(() => imported({ "link.txt": "" }, [], folder))).toMatch(/outside the project/);
  });
});

describe("pyproject.toml", () => {
  const files = {
    "pyproject.toml": `
      [project]
      name = "My_Project"
      dependencies = ["numpy>=2"]
      optional-dependencies = { plot = ["matplotlib"], all = ["my-project[plot]", "rich"] }
      [dependency-groups]
      test = ["pytest"]
      dev = [{ include-group = "test" }, { include-group = "dev" }, "ruff"]`,
  };

  test("gives its dependencies, and the extras and groups that are named", () => {
    expect(imported(files).requirements).toEqual(["numpy>=2"]);
    expect(imported(files, ["all", "Dev"]).requirements).toEqual(["numpy>=2", "matplotlib", "rich", "pytest", "ruff"]);
    expect(errorOf(() => imported(files, ["plto"]))).toMatch(/did you mean plot\?/);
  });

  test("reads Poetry's table", () => {
    const poetry = `
      [tool.poetry.dependencies]
      python = "^3.10"
      a = "^1.2.3"
      b = "^0.2"
      c = "~1.2.3"
      d = "1.5"
      e = "*"
      f = { version = ">= 1, < 2", extras = ["x"], python = "<3.12" }
      g = { version = "1", optional = true }
      h = "~=1.4"`;
    expect(imported({ "pyproject.toml": poetry }).requirements).toEqual([
      ...["a>=1.2.3,<2", "b>=0.2,<0.3", "c>=1.2.3,<1.3", "d==1.5", "e"],
      ...['f[x]>=1,<2; python_version < "3.12"', "h~=1.4"],
    ]);
  });

  test("follows setuptools to a file, and runs no build backend", () => {
    const dynamic = '[project]\ndynamic = ["dependencies"]\n';
    const pointing = `${dynamic}[tool.setuptools.dynamic]\ndependencies = { file = ["r.txt"] }`;
    expect(imported({ "pyproject.toml": pointing, "r.txt": "a" }).requirements).toEqual(["a"]);
    expect(errorOf(() => imported({ "pyproject.toml": dynamic }))).toMatch(/leaves its dependencies to code/);
  });

  test("names the place of a mistake", () => {
    expect(errorOf(() => imported({ "p.toml": "[project]\nname = \n" }))).toMatch(/p\.toml:2: /);
    expect(errorOf(() => imported({ "p.toml": "```toml\n[project]\n```" }))).toMatch(/p\.toml:1: .*Markdown fence/);
    expect(errorOf(() => imported({ "p.toml": '[project]\nname =\u00a0"a"' }))).toMatch(/p\.toml:2: .*no-break space/);
    expect(errorOf(() => imported({ "p.toml": '[project]\ndependencies = "a"' }))).toMatch(/project\.dependencies: /);
  });
});
