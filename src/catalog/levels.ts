/** Strongest first. */
export const levelNames = ["hardware", "emulated", "simulated", "cpu"] as const;
export type Level = (typeof levelNames)[number];

interface LevelProperties {
  /** Kernels run, and their results can be compared. */
  executes: boolean;
  /** What runs is the machine code that the driver made for the card. */
  runsCardCode: boolean;
  /** It gets the host's devices. Any other level is a stand-in, which variables switch on. */
  usesCard: boolean;
  /** What a pass shows, and no more. */
  shows(stack: string): string;
  /** The same, after the name of an app. */
  showsOfApp: string;
  /** What `--on` does. */
  offer: string;
  /** What a stack lacks that does not have the level. */
  takes: string;
}

export const levels: Record<Level, LevelProperties> = {
  hardware: {
    executes: true,
    runsCardCode: true,
    usesCard: true,
    shows: () => "the kernels give the right results on the card",
    showsOfApp: "passed on the card",
    offer: "runs kernels on the card",
    takes: "card",
  },
  emulated: {
    executes: true,
    runsCardCode: true,
    usesCard: false,
    shows: (stack) =>
      `the machine code that ${stack} makes for this generation gives the right results on gpuenv's emulator`,
    showsOfApp: "passed on the emulator",
    offer: "runs the card's own code on an emulator",
    takes: "emulator",
  },
  simulated: {
    executes: false,
    runsCardCode: false,
    usesCard: false,
    shows: (stack) => `${stack} accepts this generation and compiles every kernel for it`,
    showsOfApp: "lists the simulated card",
    offer: "only compiles kernels, for a simulated card",
    takes: "simulator",
  },
  cpu: {
    executes: true,
    runsCardCode: false,
    usesCard: false,
    shows: () => "the kernels give the right results on the stack's CPU driver",
    showsOfApp: "passed on the CPU driver",
    offer: "runs kernels on the processor",
    takes: "CPU driver",
  },
};

export const standIns: Level[] = levelNames.filter((level) => !levels[level].usesCard);

/** The stand-in that runs the card's code. Its files are in no image, and are mounted. */
export function isEmulated(level: Level): boolean {
  return levels[level].runsCardCode && !levels[level].usesCard;
}
