import { shippedPath } from "../../base/installation.ts";
import { ArchiveHttp } from "./archive-http.ts";
import { Archives, snapshotFolder } from "./archives.ts";
import type { DebianClientOptions } from "./debian-client.ts";
import { Downloads } from "./downloads.ts";
import { Resolutions } from "./resolutions.ts";
import { SuiteReader } from "./suite-reader.ts";

/** The parts behind `DebianClient`, which loads them on first use. */
export type Connection = { resolutions: Resolutions; downloads: Downloads };

export function connect(options: DebianClientOptions): Connection {
  const { store, reporter, keysFolder = shippedPath("images/keys") } = options;
  const services = { http: new ArchiveHttp(options, store.scope, reporter, snapshotFolder(options)), store, reporter };
  const archives = new Archives(options, services);
  const suites = new SuiteReader(services, keysFolder);
  return { resolutions: new Resolutions(archives, suites, reporter), downloads: new Downloads(archives, services) };
}
