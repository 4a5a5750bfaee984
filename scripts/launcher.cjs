#!/usr/bin/env node
// Runs the bundles with the bytecode that was cached when they were built. Another Node.js turns that down, and compiles.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

const loaded = new Map();

function loadBundle(name) {
  const filename = join(__dirname, `${name}.js`);
  const cacheFile = join(__dirname, `${name}.cache`);
  const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  const bundle = {
    script: new Script(readFileSync(filename, "latin1"), { filename, cachedData }),
    cacheFile,
    exports: {},
  };
  loaded.set(name, bundle);
  bundle.script.runInThisContext()(requireInBundle, bundle, bundle.exports, pathToFileURL(filename).href);
  return bundle;
}

function requireInBundle(id) {
  if (!id.startsWith("bundle:")) return require(id);
  const name = id.slice("bundle:".length);
  return (loaded.get(name) ?? loadBundle(name)).exports;
}

module.exports = loaded;
const loadMain = () => loadBundle("main");
if (process.argv[2] === "run") loadBundle("quick").exports.runQuickly().then(loadMain, loadMain);
else loadMain();
