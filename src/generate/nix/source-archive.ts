import { posix } from "node:path";
import { shellWord } from "../../base/wording.ts";
import type { AssetFile } from "../../catalog/assets.ts";

/** Text files as one shell script, which writes them into the current folder. A person can read and compare it. */
export function sourceArchive(heading: string, files: AssetFile[]): string {
  const texts = files.map(({ content }) => content.toString().replace(/(?<=[^\n])$/, "\n"));
  let end = "END_OF_FILE";
  while (texts.some((text) => text.includes(end))) end += "_";
  const folders = new Set(files.map(({ path }) => shellWord(`./${posix.dirname(path)}`)));
  return [
    `# ${heading}\nset -eu\nmkdir -p ${[...folders].join(" ")}\n`,
    ...files.map(({ path }, index) => `cat >${shellWord(`./${path}`)} <<'${end}'\n${texts[index]}${end}\n`),
  ].join("\n");
}
