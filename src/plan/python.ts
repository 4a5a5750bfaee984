import { Refusal } from "../base/errors.ts";
import type { Compilation } from "../catalog/compilation.ts";
import type { LayerContents } from "../catalog/layer-contents.ts";
import { formatRequirement, parseRequirement, type Requirement } from "../catalog/python-requirement.ts";
import type { Ingredients } from "./recipe.ts";

/** The virtual environment that holds the wheels. */
export const venvPath = "/opt/venv";

/** The layer with the interpreter. Wheels load the drivers' loaders by names that only Debian's -dev packages give. */
export const pythonLayer = {
  packages: ["python3"],
  setup: `cd /usr/lib/x86_64-linux-gnu
for library in libOpenCL.so libvulkan.so libamdhip64.so libhiprtc.so libhsa-runtime64.so libamd_comgr.so; do
  for file in "$library".[0-9]; do
    if [ -e "$file" ] && [ ! -e "$library" ]; then ln -s "$file" "$library"; fi
  done
done`,
};

export const pipPackage = "python3-pip";

/** The compilation that makes the wheels' layer. Its tools are the resolver too, so pip is locked and in no image. */
export const wheelTools = { name: "wheels", tools: ["python3", pipPackage] };

export function wheelCompilations(ingredients: Ingredients): Compilation[] {
  if (!hasPython(ingredients)) return [];
  const mending = profilesIn(ingredients).filter(({ pipSetup }) => pipSetup?.length);
  const assets = ["python/install-wheels.sh", ...mending.flatMap(({ files }) => files.map(({ asset }) => asset))];
  const setups = mending.flatMap(({ pipSetup = [] }) => pipSetup).map((script) => `(\n${script}\n)`);
  const script = ['. "$ASSETS/python/install-wheels.sh"', `install_wheels ${venvPath}`, ...setups, "finish_wheels"];
  return [{ ...wheelTools, assets, patches: [], script: `${script.join("\n")}\n` }];
}

/** The profiles' requirements and the user's, which are resolved together. */
export function requirementsOf(ingredients: Ingredients): string[] {
  return normalRequirements([...profilesIn(ingredients), ingredients].flatMap(({ pip = [] }) => pip));
}

function profilesIn({ suite, stack, addOns, apps }: Ingredients): Omit<LayerContents, "env">[] {
  return [suite, stack, ...addOns, ...apps];
}

export function hasPython(ingredients: Ingredients): boolean {
  return requirementsOf(ingredients).length > 0;
}

export function normalRequirements(typed: string[]): string[] {
  return [...new Set(typed.map((text) => formatRequirement(checkedRequirement(text))))].sort();
}

const mistakes: [RegExp, string][] = [
  [/^[<>=!~]/, 'in a YAML list in brackets, quote a requirement that has a comma: ["numpy>=2,<3"]'],
  [/^pip:/i, "leave out pip: here; only gpuenv add and gpuenv remove take it"],
  [/^-r\b|\.(txt|toml)$/, "gpuenv add --from FILE imports a requirements file"],
  [
    /:\/\/|^[./~]|^-e\b|\.(whl|zip|tar\.gz)$/,
    "a lock holds no address: build a wheel (pip wheel), name its folder in PIP_FIND_LINKS, and ask for it by name",
  ],
  [/^-/, "pip's options go into its own settings, such as PIP_INDEX_URL"],
  [/^[^;<>=!~]+[=@]\s*\d/, "a version follows two equals signs, as in numpy==2.3.1"],
  [/^[\w.-]+[ ,]+[A-Za-z]/, "give each requirement by itself: an item of the list, or a --pip of its own"],
];

/** `where` is such as "requirements.txt:3: ". */
export function checkedRequirement(text: string, where = ""): Requirement {
  const isFile = /\.(whl|zip|tar\.gz|txt|toml)$/.test(text.trim());
  const requirement = isFile ? undefined : parseRequirement(text);
  if (requirement) return requirement;
  const hint = mistakes.find(([pattern]) => pattern.test(text.trim()))?.[1];
  const shown = JSON.stringify(text.replace(/(?<=:\/\/)[^/\s]*@/, "").slice(0, 200));
  throw new Refusal("invalid-requirement", `${where}${shown} is not a Python requirement that gpuenv can lock`, {
    hint: hint ?? "write a name, and versions if you like: numpy, tinygrad>=0.11 or pyopencl[test]==2025.2",
  });
}
