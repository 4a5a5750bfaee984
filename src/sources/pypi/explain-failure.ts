import * as z from "zod";
import { type GpuenvError, Refusal } from "../../base/errors.ts";
import { nearNames } from "../../base/near-names.ts";
import { printable } from "../../base/printable.ts";
import { listOf } from "../../base/wording.ts";
import type { PypiConnection } from "./connection.ts";
import { lockedPython, pythonPackage } from "./locked-wheels.ts";
import { parseWheelName } from "./wheel-name.ts";

export const resolverFailure = z.object({
  kind: z.literal("failed"),
  version: lockedPython.shape.version,
  /** The requirements that conflict, or else pip's errors. */
  causes: z.array(z.string()),
  /** The requirement that no wheel meets, if that is the cause. */
  unmet: z
    .object({
      name: pythonPackage.shape.name,
      requirement: z.string(),
      neededBy: z.string().nullable(),
      /** The versions with a wheel for this Python, oldest first. */
      usable: z.array(z.string()),
      /** Of the versions that have no such wheel, those that would meet it. */
      wanting: z.array(z.string()),
      needsAddress: z.boolean(),
    })
    .nullable(),
});

const ownWheel = "build a wheel of it (pip wheel) and name its folder in PIP_FIND_LINKS";

export async function explainFailure(
  { version, causes, unmet }: z.infer<typeof resolverFailure>,
  { index, knowledge }: PypiConnection,
): Promise<GpuenvError> {
  if (!unmet) {
    const lines = causes.map((line) => `  ${line}`);
    const message = `no set of wheels for Python ${version} meets all the requirements:\n${lines.join("\n")}`;
    return new Refusal("unresolvable", printable(message.replaceAll("The user requested", "you or an app ask for")), {
      hint: "loosen or remove one of these; gpuenv plan shows the apps",
    });
  }
  const { name, requirement, neededBy, usable, wanting, needsAddress } = unmet;
  const refuse = (code: string, message: string, hint: string): GpuenvError =>
    new Refusal(code, printable(`${message}${neededBy ? `; ${neededBy} needs it` : ""}`), { hint: printable(hint) });
  if (needsAddress)
    return refuse("no-wheel", `${name} is asked for by its address, which a lock cannot hold`, `leave out ${neededBy}`);

  const files = await index.filesOf(name);
  const meant = Object.hasOwn(knowledge.otherNames, name) ? [knowledge.otherNames[name] ?? name] : [];
  const near = meant.length > 0 ? meant : nearNames(name, knowledge.wellKnown).filter((other) => other !== name);
  const guess = `did you mean ${listOf(
    near.map((other) => `pip:${other}`),
    "or",
  )}?`;
  if (files.length === 0) {
    const hint = near.length > 0 && !neededBy ? guess : "check the spelling, or name its index in PIP_EXTRA_INDEX_URL";
    return refuse("unknown-package", `there is no Python package ${JSON.stringify(name)} at ${index.title}`, hint);
  }
  const newest = listOf(usable.slice(-5), "and");
  if (usable.length > 0 && wanting.length === 0)
    return refuse(
      "unresolvable",
      `no version of ${name} meets ${requirement}`,
      `the newest with a wheel are ${newest}`,
    );

  const isSourceOnly = files.every(({ file }) => !parseWheelName(file));
  const lack = isSourceOnly ? "is published as source only" : `has no wheel for Python ${version} on x86-64 Linux`;
  const ways = [
    ...(usable.length > 0 ? [`allow a version that has one (${newest})`] : []),
    `take Debian's if there is one (gpuenv add python3-${name.replace(/^python-/, "")})`,
    ownWheel,
  ];
  const message = `${requirement} ${lack}, and gpuenv installs wheels alone, since building one runs the package's code`;
  return refuse("no-wheel", message, meant.length > 0 ? guess : listOf(ways, "or"));
}
