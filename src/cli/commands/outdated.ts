import type { OutdatedPackage } from "../../api/index.ts";
import { countOf } from "../../base/wording.ts";
import type { Command } from "../command.ts";
import { paint, paragraphs, table } from "../layout.ts";

function rowOf({ suite, package: name, locked, update, newest, security, advisories }: OutdatedPackage): string[] {
  const notes = [
    security && paint(["security", ...advisories.slice(0, 2)].join(" "), "red"),
    update === null && "an update drops it",
    update !== null && update !== newest && `held at ${update} by ${suite === "pypi" ? "a requirement" : "the stack"}`,
  ];
  return [suite === "pypi" ? `pip:${name}` : name, locked, newest, notes.filter(Boolean).join("; ")];
}

export const command: Command<"outdated"> = {
  examples: ["gpuenv outdated", "gpuenv outdated --gpu rx580 --json"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.outdated(flags);
    const { file, packages } = json;
    if (packages.length === 0) return { json, text: "every locked package has its newest version" };
    const urgent = packages.filter(({ security }) => security).length;
    const count = `${countOf(packages.length, "package")} outdated, ${urgent} for security`;
    const next = `${file ? "" : "in a project, "}gpuenv lock --update takes the newer versions`;
    return {
      json,
      text: paragraphs(table([["Package", "Locked", "Newest"], ...packages.map(rowOf)]), `${count}; ${next}`),
    };
  },
};
