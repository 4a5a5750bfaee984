// Measures gpuenv beside a plain Dockerfile: npm run bench [-- --rounds N --skip-large]. docs/benchmarks.md has the method.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { shippedPath } from "../../src/base/installation.ts";
import { table } from "../../src/cli/layout.ts";
import { startDocker } from "../support/engines.ts";
import { realRoots } from "../support/mirror.ts";
import { timeKernels, withAndWithoutEmulator } from "./emulator.ts";

const { values } = parseArgs({
  options: { rounds: { type: "string", default: "5" }, "skip-large": { type: "boolean" } },
});
if (process.getuid() !== 0) {
  console.error("the benchmark starts a Docker engine of its own, so run it as root");
  process.exit(2);
}
// Node.js would read these certificates at each start, which flatters the ratios against `node -e 0`.
delete process.env.NODE_EXTRA_CA_CERTS;
const folder = mkdtempSync(join(tmpdir(), "gpuenv-bench-"));
const env = {
  GPUENV_HOME: join(folder, "store"),
  GPUENV_SNAPSHOT: "off",
  GPUENV_MIRROR_LIST: "off",
  GPUENV_SYSROOT: folder,
  GPUENV_PROFILES: folder,
};
const shortRounds = 61;
const rx580 = ["--gpu", "rx580"];
const command = shippedPath("dist/gpuenv.js");

const node = (args, extra = {}) =>
  execa(process.execPath, args, { cwd: folder, stdin: "ignore", env: { ...env, ...extra } });
const gpuenv = (...args) => node([command, ...args]);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The median seconds of each job. They take turns, so that a slow minute falls on all alike. */
async function race(rounds, jobs, before = async () => {}) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      await before();
      times[index].push((await job()).durationMs / 1000);
    }
  }
  return times.map(median);
}

/** The bytes of disk that the store takes, with each file counted once. */
const storeSize = async () => Number.parseInt((await execa("du", ["-sB1", env.GPUENV_HOME])).stdout, 10);

const storeEntries = () =>
  ["downloads", "files", "layers", "locks", "roots", "steps"]
    .map((section) => join(env.GPUENV_HOME, "v1", section))
    .flatMap((section) => readdirSync(section).map((name) => join(section, name)));

/** A copy of the command that lacks one of the caches in dist/. */
function without(pattern) {
  const copy = mkdtempSync(join(folder, "without-"));
  cpSync(shippedPath("dist"), join(copy, "dist"), { recursive: true, filter: (path) => !pattern.test(path) });
  for (const name of ["images", "node_modules", "profiles", "templates"])
    symlinkSync(shippedPath(name), join(copy, name));
  return join(copy, "dist/gpuenv.js");
}

async function emptyStore() {
  rmSync(env.GPUENV_HOME, { recursive: true, force: true });
  await execa("sync");
}

/** A cold build, with the peak memory of gpuenv's own process. */
async function coldBuild(...flags) {
  const probe = join(folder, "probe.cjs");
  writeFileSync(
    probe,
    'process.on("exit", () => require("fs").writeFileSync("peak", String(process.resourceUsage().maxRSS)));',
  );
  await emptyStore();
  const { stdout, durationMs } = await node(["--require", probe, command, "build", "--json", ...flags]);
  const peak = Number(readFileSync(join(folder, "peak"), "utf8")) * 1024;
  return { ...JSON.parse(stdout).image, seconds: durationMs / 1000, peak };
}

async function importBase(docker) {
  const roots = await realRoots();
  const suites = [
    `${roots.debian} trixie`,
    `${roots.debian} trixie-updates`,
    `${roots["debian-security"]} trixie-security`,
  ];
  const base = join(folder, "base.tar");
  const options = [
    "--variant=minbase",
    "--keyring=/usr/share/keyrings/debian-archive-keyring.gpg",
    '--aptopt=Acquire::Check-Valid-Until "false"',
  ];
  await execa("mmdebstrap", [...options, "trixie", base, ...suites.map((suite) => `deb ${suite} main`)]);
  await docker.cli(["import", base, "base"]);
}

const install = "install -y --no-install-recommends mesa-opencl-icd clinfo";
const dockerfiles = {
  plain: `apt-get update && apt-get ${install}`,
  // What Debian's own container images set for speed, and the clean-up of a careful author.
  tuned: `apt-get -o Acquire::Languages=none update && apt-get -o DPkg::Options::=--force-unsafe-io ${install} && apt-get clean && rm -rf /var/lib/apt/lists/*`,
};

const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;
const seconds = (time) => (time < 1 ? `${Math.round(time * 1000)} ms` : `${time.toFixed(1)} s`);
const ratio = (name, ours, theirs, show) => [name, show(ours), show(theirs), (ours / theirs).toFixed(2)];

const docker = await startDocker();
try {
  await importBase(docker);
  const names = Object.keys(dockerfiles);
  const builds = names.map((name) => {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "Dockerfile"), `FROM base\nRUN ${dockerfiles[name]}\n`);
    return () => docker.cli(["build", "--no-cache", "--network=host", `--tag=${name}`, join(folder, name)]);
  });
  const [cold, ...theirs] = await race(Number(values.rounds), [() => gpuenv("build", ...rx580), ...builds], emptyStore);
  const sizes = await Promise.all(names.map(async (name) => (await docker.client.getImage(name).inspect()).Size));
  const small = await coldBuild(...rx580);
  const secondCard = await gpuenv("build", "--json", "--gpu", "vega56", "--stack", "rusticl");
  const newLayers = JSON.parse(secondCard.stdout).image.layers.filter((layer) => !small.layers.includes(layer)).length;

  await gpuenv("run", ...rx580, "--", "true");
  // Otherwise the builds' files are still on their way to the disk.
  await execa("sync");
  let variable = 0;
  const [run, plannedRun, dockerRun] = await race(shortRounds, [
    () => gpuenv("run", ...rx580, "--", "true"),
    // Another variable makes each of these plan again, and other flags keep it from the record of the first.
    () => node([command, "run", "--gpu", "gfx803", "--", "true"], { ROUND: String(variable++) }),
    () => docker.cli(["run", "--rm", "--network=host", "plain", "true"]),
  ]);
  const quick = [["plan", ...rx580], ["detect"], ["--help"]];
  const [bare, ...starts] = await race(shortRounds, [
    () => node(["-e", "0"]),
    ...quick.map((args) => () => gpuenv(...args)),
  ]);
  const [noBytecode, noParsed] = [without(/\.cache$/), without(/parsed-profiles/)];
  const own = { GPUENV_PROFILES: join(folder, "own") };
  mkdirSync(join(own.GPUENV_PROFILES, "apps"), { recursive: true });
  writeFileSync(join(own.GPUENV_PROFILES, "apps/own.yaml"), "version: 1\nname: own\nsummary: mine\n");
  const plans = await race(
    21,
    [[command], [noBytecode], [command, own], [noParsed, own]].map(
      ([program, extra]) =>
        () =>
          node([program, "plan", ...rx580], extra),
    ),
  );
  const firstUp = await gpuenv("up", ...rx580);
  const [afterUp, beforeJq] = [await storeSize(), storeEntries()];
  const withPackage = (name) => [...rx580, "--package", name, "--allow-expired-index"];
  await gpuenv("run", ...withPackage("jq"), "--", "jq", "--version");
  const growth = (await storeSize()) - afterUp;
  const index = Number.parseInt((await execa("du", ["-sB1", join(env.GPUENV_HOME, "v1/indexes")])).stdout, 10);
  // Each round starts from the default image and the indexes, with nothing of jq's.
  const forgetJq = async () => {
    for (const entry of storeEntries()) if (!beforeJq.includes(entry)) rmSync(entry, { recursive: true });
  };
  const [addition] = await race(Number(values.rounds), [() => gpuenv("build", ...withPackage("jq"))], forgetJq);
  const ups = withAndWithoutEmulator(folder).map(
    (GPUENV_PROFILES) => () => node([command, "up", ...rx580], { GPUENV_PROFILES }),
  );
  const [up, upWithout] = await race(Number(values.rounds), ups);
  const kernels = await timeKernels(gpuenv, folder);
  const large = values["skip-large"]
    ? []
    : [await coldBuild("--gpu", "vega56", "--package", "librocblas4", "--allow-expired-index")];

  console.log(
    `${cpus().length} cores, ${cpus()[0].model}, Node.js ${process.version}, Docker ${(await docker.client.version()).Version}`,
  );
  console.log(
    table([
      ["measure", "gpuenv", "against", "ratio"],
      ...names.map((name, index) => ratio(`cold build, against the ${name} Dockerfile`, cold, theirs[index], seconds)),
      ...names.map((name, index) =>
        ratio(`image size, against the ${name} Dockerfile`, small.size, sizes[index], megabytes),
      ),
      ratio(`second card (${newLayers} new layers), against cold`, secondCard.durationMs / 1000, cold, seconds),
      ratio("store after up, against the image", afterUp, small.size, megabytes),
      [`store growth for jq, of which the indexes are ${megabytes(index)}`, megabytes(growth)],
      ratio("adding jq, against cold", addition, cold, seconds),
      ratio("warm run, against docker run", run, dockerRun, seconds),
      ratio("the same where it has to plan", plannedRun, dockerRun, seconds),
      ratio("plan with no bytecode, against plan", plans[1], plans[0], seconds),
      ratio("plan with no checked catalog, against plan", plans[2], plans[0], seconds),
      ratio("the same with no parsed profiles either", plans[3], plans[0], seconds),
      ...quick.map(([name], index) => ratio(`${name}, against node -e 0`, starts[index], bare, seconds)),
      ratio("warm up, against one with no emulator", up, upWithout, seconds),
      ["first up, which compiles the emulator", seconds(firstUp.durationMs / 1000)],
      ...kernels.flatMap(({ name, emulated, cpu, millionsASecond }) => [
        ratio(`${name} emulated, against llvmpipe`, emulated, cpu, seconds),
        [`${name}, wave instructions a second on a core`, `${Math.round(millionsASecond)} million`],
      ]),
      ...[small, ...large].flatMap(({ size, peak, seconds: time }) => [
        [`peak memory, ${megabytes(size)} image`, megabytes(peak)],
        [`cold build, ${megabytes(size)} image`, `${seconds(time)}, ${megabytes(size / time)}/s`],
      ]),
    ]),
  );
} finally {
  await docker.stop();
  rmSync(folder, { recursive: true, force: true });
}
process.exit(0);
