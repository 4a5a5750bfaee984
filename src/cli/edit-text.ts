import { basename } from "node:path";
import type { EditResult, ProjectItem } from "../api/index.ts";
import { countOf } from "../base/wording.ts";
import { describeChanges } from "../lock/lock-changes.ts";

/** Python alone brings some sixty packages of Debian's, which would hide those that were asked for. */
const mostShown = 12;

/** What `add` and `remove` print. */
export function editText({ file, lock, written, added, removed, changes }: EditResult): string {
  if (!written) return `${basename(file)} has that already, and ${basename(lock)} fits it`;
  const line = (sign: string, { key, name }: ProjectItem): string => `  ${sign} ${key}: ${name}`;
  const items = [...removed.map((item) => line("-", item)), ...added.map((item) => line("+", item))];
  const named = [...added, ...removed].map(({ name }) => name);
  const isShown = ({ suite, package: name, from, to }: EditResult["changes"][number]): boolean =>
    changes.length <= mostShown || suite === "pypi" || named.includes(name) || (from !== null && to !== null);
  const hidden = changes.filter((change) => !isShown(change));
  const counts = [
    ["+", hidden.filter(({ from }) => from === null).length],
    ["-", hidden.filter(({ to }) => to === null).length],
  ] as const;
  return [
    ...(items.length > 0 ? [`${basename(file)}:`, ...items] : []),
    `${basename(lock)}:`,
    ...(hidden.length < changes.length || changes.length === 0
      ? [describeChanges(changes.filter(isShown), false)]
      : []),
    ...counts.flatMap(([sign, count]) => (count > 0 ? `  ${sign} ${countOf(count, "package")} of Debian's` : [])),
  ].join("\n");
}
