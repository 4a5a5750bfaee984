import { Failure } from "../../base/errors.ts";
import { textOf } from "../../host/system-files.ts";

/** The host does not let this user make the sandbox. Nothing has run. */
export class SandboxForbidden extends Failure {
  constructor(complaint: string) {
    super("sandbox-forbidden", `this host forbids the user namespaces that the sandbox needs (${complaint})`, {
      hint: `use --runtime proot, docker or podman; or ${enablingNamespaces()}`,
    });
  }
}

const switches = [
  { name: "user.max_user_namespaces", forbids: "0", allows: "15000", where: "" },
  { name: "kernel.unprivileged_userns_clone", forbids: "0", allows: "1", where: "on Debian and Arch kernels " },
  {
    name: "kernel.apparmor_restrict_unprivileged_userns",
    forbids: "1",
    allows: "0",
    where: "on Ubuntu 24.04 and later ",
  },
];

/** The settings that forbid them here, or all that could where none shows. */
export function enablingNamespaces(sysctls = "/proc/sys"): string {
  const guilty = switches.filter(({ name, forbids }) => textOf(`${sysctls}/${name.replace(".", "/")}`) === forbids);
  const settings =
    guilty.length > 0
      ? guilty.map(({ name, allows }) => `${name}=${allows}`).join(" ")
      : switches.map(({ name, allows, where }) => `${where}${name}=${allows}`).join(", ");
  return `allow user namespaces with sudo sysctl -w ${settings}`;
}
