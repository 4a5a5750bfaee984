import { Refusal } from "../../base/errors.ts";

const proxies = ["http_proxy", "https_proxy", "all_proxy", "no_proxy"];
const passedIn = ["TERM", "COLORTERM", ...proxies, ...proxies.map((name) => name.toUpperCase())];

/** All that a command learns of the host's variables without being told. */
export function hostVariables(host: NodeJS.ProcessEnv): Record<string, string> {
  return parseVariables(passedIn, host);
}

/** `NAME=value`, or `NAME` for the host's value where it has one. */
export function parseVariables(settings: string[], host: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    settings.flatMap((setting) => {
      const [, name, given] = /^([A-Za-z_]\w*)(?:=(.*))?$/s.exec(setting) ?? [];
      if (name === undefined) {
        const message = `--env ${setting}: a variable's name has letters, digits and _, and no digit first`;
        throw new Refusal("bad-env", message, {
          hint: "write --env NAME=value, or --env NAME to pass the host's value",
        });
      }
      const value = given ?? (Object.hasOwn(host, name) ? host[name] : undefined);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}
