import type { Reporter } from "../../base/reporter.ts";
import type { DebianPart } from "../debian/locked-packages.ts";
import { IndexHttp } from "./index-http.ts";
import { readIndexSettings } from "./index-settings.ts";
import type { PypiClientOptions } from "./pypi-client.ts";
import { SimpleIndex } from "./simple-index.ts";
import { WheelFiles } from "./wheel-files.ts";
import { WheelGuards } from "./wheel-guards.ts";
import { readWheelKnowledge, type WheelKnowledge } from "./wheel-knowledge.ts";

/** The parts behind `PypiClient`, which loads them on first use. */
export interface PypiConnection {
  index: SimpleIndex;
  files: WheelFiles;
  guards: WheelGuards;
  knowledge: WheelKnowledge;
  reporter: Reporter;
}

export async function connect(options: PypiClientOptions, debian: DebianPart): Promise<PypiConnection> {
  const { store, reporter } = options;
  const settings = await readIndexSettings(options, () => options.pipsIndex(debian));
  const knowledge = await readWheelKnowledge();
  const http = new IndexHttp(settings, options);
  const [index, guards] = [new SimpleIndex(settings, http), new WheelGuards(knowledge, reporter)];
  return { index, guards, knowledge, reporter, files: new WheelFiles(index, { http, store, reporter }, guards) };
}
