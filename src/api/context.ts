import type { Reporter } from "../base/reporter.ts";
import type { Scope } from "../base/scope.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { loadCatalog } from "../catalog/load-catalog.ts";
import type { HostFacts } from "../host/host-facts.ts";
import { readHostFacts } from "../host/read-host-facts.ts";
import { findProject, type Project } from "../project/project.ts";
import { Store } from "../store/store.ts";
import type { Settings } from "./settings.ts";

/** What one call of a use case works with. Each part is made when it is first asked for. */
export class Context {
  private loadedCatalog: Promise<Catalog> | undefined;
  private hostFacts: HostFacts | undefined;
  private foundProject: Promise<Project | undefined> | undefined;
  private openStore: Store | undefined;

  constructor(
    readonly settings: Settings,
    readonly scope: Scope,
    readonly reporter: Reporter,
  ) {}

  catalog(): Promise<Catalog> {
    this.loadedCatalog ??= loadCatalog(this.settings.profilesFolder);
    return this.loadedCatalog;
  }

  async host(): Promise<HostFacts> {
    this.hostFacts ??= readHostFacts(this.settings.sysroot, await this.catalog());
    return this.hostFacts;
  }

  project(): Promise<Project | undefined> {
    this.foundProject ??= findProject(this.settings.cwd);
    return this.foundProject;
  }

  store(): Store {
    this.openStore ??= new Store(this.settings.storeFolder, this.scope);
    return this.openStore;
  }
}
