import * as z from "zod";
import { compilation } from "./compilation.ts";
import {
  cardSelector,
  feature,
  formatVersion,
  gfxName,
  packageName,
  profileName,
  prose,
  sourceUrl,
  variables,
} from "./fields.ts";
import { layerContents } from "./layer-contents.ts";

const offer = z.strictObject({
  ...cardSelector,
  features: z.array(feature).min(1),
  env: variables.default({}),
});

const refusal = z.strictObject({
  ...cardSelector,
  /** Follows "STACK (RELEASE) has no OpenCL for CARD: ". */
  reason: prose,
  source: sourceUrl.optional(),
});

/** A feature that costs a layer of its own, and is installed only under `--need`. */
const addOn = z.strictObject({
  ...layerContents,
  feature,
  /** Compiled with the card's target in `$TARGET`, into the image's last layer. */
  compileForTarget: z.array(compilation).default([]),
});
export type AddOn = z.infer<typeof addOn>;

export const stackProfile = z.strictObject({
  version: formatVersion,
  name: profileName,
  /** The name in sentences, such as "ROCm". */
  title: prose.optional(),
  summary: prose,
  /** The driver's release, for messages. */
  release: prose,
  suite: profileName,
  /** An older suite whose packages may be taken too, where `bounds` asks for them or `suite` has dropped them. */
  alsoFrom: profileName.optional(),
  api: z.enum(["opencl", "vulkan"]),
  /** The stacks whose drivers it holds side by side. What other profiles say of them holds for it too. */
  combines: z.array(profileName).optional(),
  /** Set on a stack that gpuenv explains and does not build. */
  notBuilt: prose.optional(),
  ...layerContents,
  /** Debian versions from `atLeast` up to, and without, `below`. */
  bounds: z.record(packageName, z.strictObject({ atLeast: prose, below: prose })).default({}),
  /** The one file in /etc/OpenCL/vendors. */
  icd: z
    .string()
    .regex(/^[\w.+-]+\.icd$/)
    .optional(),
  /** The driver reaches the card through /dev/kfd, and not through a render node alone. */
  needsKfd: z.boolean().default(false),
  /** The oldest Linux on which the driver starts. */
  leastKernel: z
    .strictObject({
      release: z.string().regex(/^\d+\.\d+(\.\d+)?$/, 'expected a release in quotes, such as "6.6"'),
      source: sourceUrl,
    })
    .optional(),
  /** The kernel drivers that it works on. */
  kernelDrivers: z.array(prose).default(["amdgpu"]),
  /** The first entry that selects a card decides, and `refuses` is read before `offers`. */
  refuses: z.array(refusal).default([]),
  offers: z.array(offer),
  addOns: z.array(addOn).default([]),
  /** Owners' reports of a pass at the hardware level. Nothing else earns that level in `list`. */
  hardwareReports: z.array(z.strictObject({ target: gfxName, source: sourceUrl })).default([]),
  simulator: profileName.optional(),
  /** Switches the stack to its CPU driver. Left out where it has none. */
  cpuEnv: variables.optional(),
});
export type StackProfile = z.infer<typeof stackProfile>;
