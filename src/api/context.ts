import { existsSync } from "node:fs";
import { Refusal } from "../base/errors.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Scope } from "../base/scope.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { loadCatalog } from "../catalog/load-catalog.ts";
import type { RuntimeChoice } from "../catalog/names.ts";
import type { HostFacts } from "../host/host-facts.ts";
import { readHostFacts } from "../host/read-host-facts.ts";
import { exampleMirror, urlSetting } from "../http/urls.ts";
import type { Trust } from "../project/ownership.ts";
import { findProject, type Project, projectFileName } from "../project/project.ts";
import type { UserConfig } from "../project/user-config.ts";
import { DebianClient } from "../sources/debian/debian-client.ts";
import { dataSections, Store } from "../store/store.ts";
import type { EnvironmentOptions } from "./options.ts";
import type { RunRecorder } from "./repeats/record-run.ts";
import type { Settings } from "./settings.ts";

/** What one call of a use case works with. Each part is made when it is first asked for. */
export class Context {
  private loadedCatalog: Promise<Catalog> | undefined;
  private hostFacts: HostFacts | undefined;
  private foundProject: Promise<Project | undefined> | undefined;
  private readConfig: Promise<UserConfig> | undefined;
  private openStore: Store | undefined;
  private openDataStore: Store | undefined;

  constructor(
    readonly settings: Settings,
    readonly scope: Scope,
    readonly reporter: Reporter,
    readonly recorder?: RunRecorder,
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
    this.foundProject ??= this.findProject();
    return this.foundProject;
  }

  private async findProject(): Promise<Project | undefined> {
    const { projectFolder, env } = this.settings;
    if (projectFolder === undefined) return undefined;
    const project = await findProject(projectFolder, this.trust());
    if (!env.GPUENV_PROJECT || project?.folder === projectFolder) return project;
    throw new Refusal("no-project", `GPUENV_PROJECT names ${projectFolder}, which has no ${projectFileName}`, {
      hint: "if the project has moved, set it to the new folder, or export the launcher again from there",
    });
  }

  /** The same call, as it would be with this project in the place of the one on disk. */
  withProject(project: Project): Context {
    const { loadedCatalog, hostFacts } = this;
    const parts = { loadedCatalog, hostFacts, openStore: this.store(), foundProject: Promise.resolve(project) };
    return Object.assign(new Context(this.settings, this.scope, this.reporter), parts);
  }

  trust(): Trust {
    return { env: this.settings.env, safeFolders: async () => (await this.userConfig()).safeFolders ?? undefined };
  }

  /** The user's config.yaml. */
  async userConfig(): Promise<UserConfig> {
    const { configFile } = this.settings;
    if (!existsSync(configFile)) return {};
    this.readConfig ??= import("../project/user-config.ts").then(({ readUserConfig }) => readUserConfig(configFile));
    return this.readConfig;
  }

  /** The flag wins, then the project, then the user's settings. */
  async runtimeChoice(flags: Pick<EnvironmentOptions, "runtime">): Promise<RuntimeChoice> {
    return flags.runtime ?? (await this.project())?.file.runtime ?? (await this.userConfig()).runtime ?? "auto";
  }

  /** For the mirror, the flag wins, then the variable, then the user's settings. A project has no say. */
  debian(flags: Pick<EnvironmentOptions, "mirror">): DebianClient {
    const { settings, reporter } = this;
    if (flags.mirror !== undefined) urlSetting("--mirror", flags.mirror, exampleMirror);
    const mirror = flags.mirror ?? settings.mirror;
    const savedMirror = async (): Promise<string | undefined> => (await this.userConfig()).mirror ?? undefined;
    return new DebianClient({ ...settings, mirror, savedMirror, store: this.store(), reporter });
  }

  store(): Store {
    this.openStore ??= new Store(this.settings.storeFolder, this.scope);
    return this.openStore;
  }

  /** Where the homes are. */
  dataStore(): Store {
    this.openDataStore ??= new Store(this.settings.dataFolder, this.scope, dataSections);
    return this.openDataStore;
  }
}
