// Bundles the command and the library into dist/. Most runs are short, so it is built to start quickly: see docs/architecture.md.
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { execa } from "execa";
import { parse } from "yaml";
import manifest from "../package.json" with { type: "json" };
import { shippedPath } from "../src/base/installation.ts";
import { builderDigest } from "../src/build/builder-digest.ts";
import { builtInFingerprint } from "../src/catalog/profile-files.ts";
import { readCatalog } from "../src/catalog/read-catalog.ts";
import { cacheBytecode } from "./cache-bytecode.ts";

process.chdir(shippedPath());
rmSync("dist", { recursive: true, force: true });

// Nearly every command needs the first, and the others are large. Some cannot be loaded with require().
const inMain = ["commander", "fastest-levenshtein", "isbinaryfile", "p-limit", "p-retry", "zod"];
const apart = ["execa", "tar", "undici", "yaml"];
const { assetFolders: _, ...catalog } = await readCatalog();

const define = {
  BUNDLED: "true",
  BUILDER_DIGEST: JSON.stringify(builderDigest()),
  PREBUILT_CATALOG: JSON.stringify(JSON.stringify({ fingerprint: builtInFingerprint(), catalog })),
};
// The library is plain ES modules, which take their packages from node_modules.
await build({
  entryPoints: { index: "src/api/index.ts" },
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  chunkNames: "library-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(manifest.dependencies),
  define,
  logLevel: "warning",
});
const declaring = execa("tsc", ["--project", "tsconfig.types.json"], { preferLocal: true, stdio: "inherit" });

const shared: BuildOptions = {
  outdir: "dist",
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  banner: { js: "(function (require, module, exports, bundleUrl) {" },
  footer: { js: "})" },
  logLevel: "warning",
};
await build({ ...shared, entryPoints: Object.fromEntries(apart.map((name) => [name, name])) });
await build({
  ...shared,
  entryPoints: { main: "src/cli/main.ts", quick: "src/cli/quick-run.ts" },
  alias: Object.fromEntries(apart.map((name) => [name, `bundle:${name}`])),
  external: ["bundle:*", ...Object.keys(manifest.dependencies).filter((name) => !inMain.includes(name))],
  define: { ...define, "import.meta.url": "bundleUrl" },
});
// The launcher reads them as Latin-1, which takes half as long as UTF-8. esbuild escapes all but regular expressions.
for (const file of ["main", "quick", ...apart].map((name) => `dist/${name}.js`)) {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}
const profiles = readdirSync("profiles", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".yaml"))
  .map((file) => readFileSync(`profiles/${file}`, "utf8"));
writeFileSync("dist/parsed-profiles.json", JSON.stringify(profiles.map((text) => [text, parse(text)])));
writeFileSync("dist/package.json", JSON.stringify({ type: "commonjs" }));
copyFileSync("scripts/launcher.cjs", "dist/gpuenv.js");
chmodSync("dist/gpuenv.js", 0o755);
await Promise.all([cacheBytecode(), declaring]);
writeFileSync("dist/types/package.json", JSON.stringify({ type: "module" }));
