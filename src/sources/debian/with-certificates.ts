import type { LockedPackage, Resolution } from "./locked-packages.ts";
import type { PackageIndex } from "./package-index.ts";
import type { PackageRequest } from "./package-request.ts";
import { resolveGroups } from "./resolve-groups.ts";

// Debian's HTTPS clients only recommend the authorities' certificates, and gpuenv installs no recommendations. They are
// added here and not to the request, so a lock from before this rule still fits.

const certificates = "ca-certificates";
const tlsLibrary = /^lib(ssl\d|gnutls\d|curl\d)/;
/** The layers below these come from the shipped locks, whatever is put on them. */
const chosenByUser = /^(app:|packages$|python$)/;

/** As `resolveGroups`, with the certificates in the first layer of the user's that has a program to use them. */
export function resolveWithCertificates(
  request: PackageRequest,
  index: PackageIndex,
  preferred: LockedPackage[],
): Resolution["groups"] {
  const resolved = resolveGroups(request, index, preferred);
  const speaksTls = ({ name }: LockedPackage): boolean =>
    index.versionsOf(name).some(({ depends }) => depends.flat().some((relation) => tlsLibrary.test(relation.name)));
  // ROCm's stack brings Python, which an app above it may then use. The base has only apt, which needs none.
  const hasClient = (name: string | undefined): boolean => {
    const below = request.groups.find((group) => group.name === name)?.on;
    return name !== undefined && below !== undefined && (resolved[name]?.some(speaksTls) || hasClient(below));
  };
  const first = request.groups.find(({ name }) => chosenByUser.test(name) && hasClient(name));
  if (!first || index.versionsOf(certificates).length === 0) return resolved;
  const groups = request.groups.map((group) =>
    group === first ? { ...group, packages: [...group.packages, certificates] } : group,
  );
  return resolveGroups({ ...request, groups }, index, preferred);
}
