/** A requirement as PEP 508 has it, less addresses. */
export interface Requirement {
  /** In its normal form. */
  name: string;
  extras: string[];
  /** Such as `>=1.2`, in the order given. */
  specifiers: string[];
  marker?: string;
}

const name = "[A-Za-z0-9](?:[\\w.-]*[A-Za-z0-9])?";
const release = String.raw`v?(?:\d+!)?\d+(?:\.\d+)*`;
const suffixes = String.raw`(?:[-_.]?(?:a|b|c|rc|alpha|beta|pre|preview)[-_.]?\d*)?(?:-\d+|[-_.]?(?:post|rev|r)[-_.]?\d*)?(?:[-_.]?dev[-_.]?\d*)?`;
const specifier = new RegExp(
  String.raw`^(?:[=!]=${release}(?:\.\*|${suffixes}(?:\+[a-z0-9]+(?:[-_.][a-z0-9]+)*)?)|(?:[<>]=?|~=(?=.*\.))${release}${suffixes}|===${release}${suffixes}(?:\+[\w.-]+)?)$`,
  "i",
);
const whole = new RegExp(String.raw`^(${name}) ?(?:\[([\w., -]*)\])?([^;]*)(?:;(.*))?$`);
const variable =
  "python_(?:full_)?version|os_name|sys_platform|platform_(?:release|system|version|machine|python_implementation)|implementation_(?:name|version)";
const operand = `(?:${variable}|"[ !#-~]*"|'[ -&(-~]*')`;
const comparison = new RegExp(`${operand} ?(?:===?|[<>]=?|[!~]=|in|not in) ?${operand}`, "g");

/** PEP 503: `Foo_Bar` and `foo.bar` are one project. */
export function normalName(text: string): string {
  return text.toLowerCase().replace(/[-_.]+/g, "-");
}

export function parseRequirement(text: string): Requirement | undefined {
  const [, typed, extras = "", versions = "", condition] = whole.exec(text.trim().replace(/\s+/g, " ")) ?? [];
  const range = versions.trim().replace(/^\((.*)\)$/, "$1");
  const specifiers = listIn(range).map((one) => one.replace(/^([<>=!~]+) /, "$1"));
  const marker = condition?.trim();
  if (!typed || !specifiers.every((one) => specifier.test(one)) || (marker && !isMarker(marker))) return undefined;
  if (!listIn(extras).every((extra) => new RegExp(`^${name}$`).test(extra))) return undefined;
  return { name: normalName(typed), extras: listIn(extras).map(normalName), specifiers, ...(marker && { marker }) };
}

/** One spelling for each requirement, which pip takes too. */
export function formatRequirement({ name, extras, specifiers, marker }: Requirement): string {
  const list = extras.length > 0 ? `[${[...new Set(extras)].sort().join(",")}]` : "";
  return `${name}${list}${specifiers.join(",")}${marker ? `; ${marker}` : ""}`;
}

function listIn(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

function isMarker(text: string): boolean {
  let rest = text.replace(comparison, "\0").replaceAll(" ", "");
  for (let before = ""; before !== rest; ) {
    before = rest;
    rest = rest.replace(/\(\0\)|\0(?:and|or)\0/g, "\0");
  }
  return rest === "\0";
}
