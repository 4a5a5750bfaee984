/** The modification time of every file in a layer, in seconds. A file with another time has been written to. */
export const fileTime = 1_600_000_000;

/** SOURCE_DATE_EPOCH in builds. It differs from `fileTime`, so that a file stamped with it still counts as changed. */
export const sourceDateEpoch = 1_700_000_000;
