export interface Task {
  advance(amount: number): void;
  /** Call it on failure too. */
  end(): void;
}

/** Where long work says how it goes. The command line writes it to standard error. */
export interface Reporter {
  note(message: string): void;
  warn(message: string): void;
  /** `totalBytes` gives the task a progress bar on a terminal. */
  start(title: string, totalBytes?: number): Task;
}

export const silentReporter: Reporter = {
  note: () => {},
  warn: () => {},
  start: () => ({ advance: () => {}, end: () => {} }),
};
