import type { Reporter } from "../base/reporter.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { loadCatalog } from "../catalog/load-catalog.ts";
import { terminalReporter } from "../cli/terminal-reporter.ts";
import type { HostFacts } from "../host/host-facts.ts";
import { readHostFacts } from "../host/read-host-facts.ts";
import { findProject, type Project } from "../project/project.ts";
import { Store } from "../store/store.ts";
import type { Settings } from "./settings.ts";

/** What the commands share. Each part is made when it is first asked for. */
export class Context {
  readonly settings: Settings;
  readonly reporter: Reporter;
  readonly cwd: string = process.cwd();
  private loadedCatalog: Promise<Catalog> | undefined;
  private hostFacts: HostFacts | undefined;
  private foundProject: Promise<Project | undefined> | undefined;
  private openStore: Store | undefined;

  constructor(settings: Settings) {
    this.settings = settings;
    this.reporter = terminalReporter(process.stderr, settings.colour);
  }

  catalog(): Promise<Catalog> {
    this.loadedCatalog ??= loadCatalog(this.settings.profilesFolder);
    return this.loadedCatalog;
  }

  async host(): Promise<HostFacts> {
    this.hostFacts ??= readHostFacts(this.settings.sysroot, await this.catalog());
    return this.hostFacts;
  }

  project(): Promise<Project | undefined> {
    this.foundProject ??= findProject(this.cwd);
    return this.foundProject;
  }

  store(): Store {
    if (!this.openStore) {
      const store = new Store(this.settings.storeFolder);
      process.on("exit", () => store.close());
      this.openStore = store;
    }
    return this.openStore;
  }
}
