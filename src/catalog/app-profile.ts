import * as z from "zod";
import { cardSelector, feature, formatVersion, profileName, prose, sourceUrl } from "./fields.ts";
import { layerContents } from "./layer-contents.ts";
import { apiNames } from "./names.ts";

/** Shell that passes with status 0 and skips with 77. The last line that it prints is the report's detail. */
const appCheck = z.strictObject({
  /** Follows the app's name and a dash. Without it, the check has the app's name alone. */
  name: profileName.optional(),
  /** Whose device it runs on, where a stack has several. Default: its part's API, else those of the app's needs. */
  api: z.enum(apiNames).optional(),
  /** For the levels where kernels execute. */
  run: prose,
  /** For the simulated card, where every call succeeds and results stay 0. Without it, that level is a skip. */
  simulated: prose.optional(),
  timeoutSeconds: z.int().min(1).max(86_400).default(300),
});
export type AppCheck = z.infer<typeof appCheck>;

const outlook = z.strictObject({
  ...cardSelector,
  /** What is true of the app on these cards. */
  fact: prose,
  /** The nearest thing that works. */
  nearest: prose,
  source: sourceUrl.optional(),
});

/** What an app adds to itself on some stacks. It applies where all the keys that select stacks hold. */
const appPart = z.strictObject({
  /** An app with such parts suits only a stack that has the API of one of them. */
  api: z.enum(apiNames).optional(),
  stacks: z.array(profileName).min(1).optional(),
  suites: z.array(profileName).min(1).optional(),
  needs: z.array(feature).default([]),
  /** The cards on which a stack that gets this part does not suit the app. */
  refuses: z.array(z.strictObject({ ...cardSelector, reason: prose })).default([]),
  ...layerContents,
  checks: z.array(appCheck).default([]),
});
export type AppPart = z.infer<typeof appPart>;

export const appProfile = z.strictObject({
  version: formatVersion,
  name: profileName,
  /** Other names for it. Case and punctuation never matter. */
  aliases: z.array(profileName).default([]),
  summary: prose,
  /** Set on an app that gpuenv explains and does not install. The first entry that selects a card speaks for it. */
  notInstalled: z.array(outlook).min(1).optional(),
  /** The cards on which it is installed in spite of `notInstalled`. */
  installedOn: z.strictObject(cardSelector).optional(),
  needs: z.array(feature).default([]),
  /** Of the stacks that suit it, those that offer these go first. */
  prefers: z.array(feature).default([]),
  /** Set where only some of the stacks that have what the app needs suit it. */
  onlyOn: z.strictObject({ stacks: z.array(profileName).min(1), reason: prose }).optional(),
  /** Stacks that have what the app needs and still do not suit it, each with the reason. */
  unsuitable: z.record(profileName, prose).default({}),
  ...layerContents,
  checks: z.array(appCheck).default([]),
  /** For `bench --model`: a check of the model in `$GPUENV_MODEL`, whose last line gives its speeds as JSON. */
  measuresModel: appCheck.pick({ run: true, timeoutSeconds: true }).optional(),
  parts: z.array(appPart).default([]),
});
export type AppProfile = z.infer<typeof appProfile>;
