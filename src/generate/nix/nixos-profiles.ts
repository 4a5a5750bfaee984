import * as z from "zod";
import { cardSelector, feature, formatVersion, gfxName, profileName, prose, variables } from "../../catalog/fields.ts";
import { readProfiles } from "../../catalog/read-profiles.ts";

const attribute = z.string().regex(/^[A-Za-z_][\w-]*$/, "expected the name of a nixpkgs attribute");
const attributePath = z.string().regex(/^[A-Za-z_][\w-]*(\.[\w-]+)*$/, "expected a nixpkgs attribute such as clinfo");
const release = z.string().regex(/^\d\d\.\d\d$/, 'expected a NixOS release in quotes, such as "25.11"');
const versionNumber = z.string().regex(/^\d+(\.\d+)*$/, 'expected a version in quotes, such as "6.4"');
const filePattern = z.string().regex(/^\w[\w.*+-]*$/, "expected a file name");

const nixpkgsPackage = z.strictObject({
  attribute: attributePath,
  override: z.record(attribute, z.boolean()).optional(),
  /** What earlier releases call those flags. */
  formerly: z.record(attribute, attribute).optional(),
  /** For its `withPlugins`. */
  plugins: z.array(attributePath).optional(),
});

const nixpkgsPin = z.strictObject({
  version: formatVersion,
  release,
  revision: z.string().regex(/^[0-9a-f]{40}$/, "expected a whole Git commit ID"),
  narHash: z.string().regex(/^sha256-[A-Za-z0-9+/]{43}=$/, "expected a hash as flake.lock has it"),
});
export type NixpkgsPin = z.infer<typeof nixpkgsPin>;

const nixosStack = z.strictObject({
  version: formatVersion,
  name: profileName,
  /** Where `driver` is looked for, in order. Default: the top level of nixpkgs. */
  packageSets: z.array(attribute).default([]),
  driver: attribute,
  /** The compilation, in the stack's own profile, whose patches the driver gets. */
  patchesFrom: profileName.optional(),
  /** Stacks whose cards this driver serves too, where a system has cards under both. */
  standsInFor: z.array(profileName).default([]),
  /** Where the driver comes from when the host's is outside `versions`: from `atLeast` up to, and without, `below`. */
  pin: z
    .strictObject({
      release,
      versions: z.strictObject({ atLeast: versionNumber, below: versionNumber }),
      reason: prose,
    })
    .optional(),
  /** The file that registers the driver with its loader. It is in the first of `outputs` that the driver has. */
  manifest: z.strictObject({
    outputs: z.array(attribute).min(1),
    /** Its name, where the output has other drivers' files too. `*` stands for any text. */
    only: filePattern.optional(),
    /** The file beside it that registers a driver for the CPU, which gives `gpuenv-smoke` its `cpu` level. */
    cpu: filePattern.optional(),
    reason: prose.optional(),
  }),
  /** Programs from the driver's package set, and from the host's nixpkgs. */
  driverTools: z.array(attributePath).default([]),
  tools: z.array(attributePath).default([]),
  /** What /opt/rocm holds besides the driver, from its package set. Left out where the stack has no HIP. */
  hipRoot: z.array(attributePath).optional(),
  /** Packages of the driver's set that are known to be wrong on this stack's cards. The overlay warns of each. */
  faulty: z.record(attribute, prose).default({}),
  /** More variables for a generation that has integrated chips, where nixpkgs' driver is later than the image's. */
  integratedVariables: variables.default({}),
  /** The `cpuEnv` of the stack's own profile works on NixOS too. */
  hasCpuLevel: z.boolean().default(false),
  /** Variables of the stack's own profile that only Debian's build needs. */
  omitVariables: z.array(prose).default([]),
  /** Comments for the stack's variables. */
  variableNotes: z.record(z.string(), prose).default({}),
});
export type NixosStack = z.infer<typeof nixosStack>;

const appPackages = {
  /** The cards that these packages work with. Default: all. */
  ...cardSelector,
  packages: z.array(nixpkgsPackage).default([]),
  /** Modules for the one Python that the apps share. */
  python: z.array(attribute).default([]),
  /** Libraries for /opt/rocm. */
  hipRoot: z.array(attributePath).default([]),
  /** These need HIP. */
  hip: z.boolean().default(false),
  /** These need HIP and link its maths libraries, which are compiled for the card where nixpkgs leaves its target out. */
  rocmLibraries: z.boolean().default(false),
};

const nixosApp = z.strictObject({
  version: formatVersion,
  name: profileName,
  /** The stacks that these packages work with. Default: all. */
  stacks: z.array(profileName).optional(),
  ...appPackages,
  /** Other packages for other stacks. The first entry that names the stack takes the place of those above. */
  otherwise: z.array(z.strictObject({ stacks: z.array(profileName), ...appPackages })).default([]),
  /** Why nixpkgs has nothing for the remaining stacks. */
  absent: prose.optional(),
  /** Variables of the app's own profile that suit its image and not a whole system. */
  omitVariables: z.array(prose).default([]),
  /** What the image sets up, and a NixOS user has to do by hand. */
  advice: prose.optional(),
});
export type NixosApp = z.infer<typeof nixosApp>;
export type AppBuild = Pick<NixosApp, "stacks" | keyof typeof appPackages>;

/** In the order in which they are tried. */
export function buildsOf(app: NixosApp): AppBuild[] {
  return [...app.otherwise, app].filter(({ stacks }) => stacks?.length !== 0);
}

const nixosService = z.strictObject({
  version: formatVersion,
  /** As in `services.NAME`. */
  name: attribute,
  /** Default: its name. */
  unit: attribute.optional(),
  /** What one of the system's stacks must offer. */
  needs: z.array(feature).default([]),
  /** The first that suits every card, and that nixpkgs has, is the default of its `package`. */
  builds: z
    .array(
      z.strictObject({
        api: z.enum(["vulkan", "hip"]),
        /** For `hip`, the targets on which it is chosen. Default: all that nixpkgs builds ROCm for. */
        targets: z.array(gfxName).optional(),
        package: nixpkgsPackage,
        /** Options of the service that go with it, where the release has them. */
        settings: z.record(attribute, prose).default({}),
        variables: variables.default({}),
        /** What must change in the unit's sandbox. */
        serviceConfig: z.record(attribute, prose).default({}),
      }),
    )
    .default([]),
  /** Options of the service that list packages, and what each gains. */
  packageLists: z.record(attribute, z.array(attributePath)).default({}),
  variables: variables.default({}),
});
export type NixosService = z.infer<typeof nixosService>;

/** How stacks, apps and services map to nixpkgs. */
export interface NixosProfiles {
  pins: NixpkgsPin[];
  stacks: NixosStack[];
  apps: NixosApp[];
  services: NixosService[];
}

export async function loadNixosProfiles(userFolder?: string): Promise<NixosProfiles> {
  return {
    pins: await readProfiles("nixos/pins", nixpkgsPin, (pin) => pin.release, userFolder),
    stacks: await readProfiles("nixos/stacks", nixosStack, ({ name }) => name, userFolder),
    apps: await readProfiles("nixos/apps", nixosApp, ({ name }) => name, userFolder),
    services: await readProfiles("nixos/services", nixosService, ({ name }) => name, userFolder),
  };
}
