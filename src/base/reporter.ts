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

export async function* counted(chunks: AsyncIterable<Buffer>, task: Pick<Task, "advance">): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    task.advance(chunk.length);
    yield chunk;
  }
}
