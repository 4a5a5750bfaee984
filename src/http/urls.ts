import { unescape as percentDecode } from "node:querystring";
import { Refusal } from "../base/errors.ts";

export const exampleMirror = "https://mirror.example.org/debian";

/** An http or https address as a folder, so that paths can be resolved against it. */
export function folderUrl(text: string): URL | undefined {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  url.pathname = url.pathname.replace(/\/*$/, "/");
  return url.search || url.hash ? undefined : url;
}

export function urlSetting(variable: string, text: string, example: string): URL {
  const url = folderUrl(text.trim());
  if (url) return url;
  const shown = JSON.stringify(text.replace(/^([a-z+]+:\/\/)?.*@/is, "$1").replace(/\?.*/s, "?…"));
  throw new Refusal("bad-url", `${variable} is ${shown}, which is not the http or https address of a folder`, {
    hint: `set it to an address such as ${example}, or unset it`,
  });
}

/** The form for messages, which has no credentials. */
export function shownUrl(url: URL): string {
  return `${url.origin}${url.pathname}`;
}

export function basicAuthorization({ username, password }: URL): string | undefined {
  return username || password
    ? `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString("base64")}`
    : undefined;
}
