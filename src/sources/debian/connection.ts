import { shippedPath } from "../../base/installation.ts";
import { Archives } from "./archives.ts";
import type { DebianClientOptions } from "./debian-client.ts";
import { Downloads } from "./downloads.ts";
import { Http } from "./http.ts";
import { Resolutions } from "./resolutions.ts";
import { SuiteReader } from "./suite-reader.ts";

/** The parts behind `DebianClient`, which loads them on first use. */
export interface Connection {
  resolutions: Resolutions;
  downloads: Downloads;
  http: Http;
}

export function connect(options: DebianClientOptions): Connection {
  const { env, store, reporter, keysFolder = shippedPath("images/keys") } = options;
  const http = new Http(env, reporter);
  const archives = new Archives(options, http, reporter);
  const suites = new SuiteReader({ http, store, reporter }, keysFolder);
  return {
    resolutions: new Resolutions(archives, suites, reporter),
    downloads: new Downloads({ archives, http, store, reporter }),
    http,
  };
}
