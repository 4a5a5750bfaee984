import type { DoctorResult, Gpuenv } from "../../api/index.ts";
import type { Options } from "../../api/options.ts";
import { Refusal } from "../../base/errors.ts";
import { statusAfter } from "../../base/signals.ts";
import { describeCard } from "../../doctor/summary.ts";
import type { Command, Outcome } from "../command.ts";
import { formatFailure, formatFindings } from "../format-findings.ts";
import { paragraphs } from "../layout.ts";
import { attend } from "../signals.ts";

export const command: Command<"doctor"> = {
  examples: [
    "gpuenv doctor",
    "gpuenv doctor -- python3 train.py",
    "clinfo 2>&1 | gpuenv doctor --from -",
    "gpuenv doctor --from log.txt --gpu rx580",
    "gpuenv doctor --report",
  ],
  declare: (doctor) =>
    doctor
      .argument("[command...]", "a failing program to run on this host, with its arguments")
      .usage("[options] [-- COMMAND...]")
      .passThroughOptions(),
  async execute(gpuenv, flags, operands) {
    if (operands.length > 0) {
      // A stray word, such as a card's name or a log's, must not be run.
      if (process.argv.at(-operands.length - 1) !== "--") throw strayWord(operands);
      return examineCommand(gpuenv, { ...flags, command: operands });
    }
    if (flags.from === "-" && process.stdin.isTTY) process.stderr.write("Paste the text, then press Ctrl-D.\n");
    return outcomeOf(await gpuenv.doctor(flags));
  },
};

function strayWord([word]: string[]): Refusal {
  return new Refusal("usage", `doctor takes no argument such as ${JSON.stringify(word)}`, {
    hint: "name a card as in --gpu rx580, a log as in --from log.txt, and a command to run after --",
  });
}

/** A signal ends the program, since a server never ends by itself, and the diagnosis still follows. */
async function examineCommand(gpuenv: Gpuenv, options: Options<"doctor">): Promise<Outcome> {
  const interruption = new AbortController();
  const onOutput = process.stderr.isTTY ? (text: string) => void process.stderr.write(text) : undefined;
  const result = gpuenv.doctor({ ...options, interrupt: interruption.signal, onOutput });
  let status: number | undefined;
  await attend({
    signal(name) {
      status ??= statusAfter(name);
      interruption.abort();
    },
    wait: () => result.then(() => 0),
  });
  const outcome = outcomeOf(await result);
  return { ...outcome, status: status ?? outcome.status };
}

function outcomeOf(json: DoctorResult): Outcome {
  const { card, findings, failure, summary, report } = json;
  const parts = [card && `Card: ${describeCard(card)}`, formatFindings(findings), failure && formatFailure(failure)];
  // Scripts rely on status 0 for pasted text in which no known cause is found.
  const status = json.ok || (json.status === "unexplained" && !json.command) ? 0 : 1;
  return { json, status, text: report ?? paragraphs(...parts, summary) };
}
