import { existsSync } from "node:fs";
import type { Reporter } from "../../base/reporter.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { obtainTree } from "../../oci/root-folder.ts";
import type { HostTools, KitName } from "../../runtime/host-tools.ts";
import type { Resolving } from "../../sources/source.ts";
import type { Store } from "../../store/store.ts";
import type { Decoder } from "../plain-packages.ts";
import type { ToolMaker } from "./tool-maker.ts";
import { toolsKey } from "./tools-key.ts";

export interface ToolServices extends Resolving {
  catalog: Catalog;
  store: Store;
  reporter: Reporter;
}

/** The host tools in the store. Each kit is made on first need. */
export class StoredTools implements HostTools {
  private readonly folders = new Map<KitName, Promise<string>>();
  private maker: Promise<ToolMaker> | undefined;

  constructor(private readonly services: ToolServices) {}

  folder(kit: KitName, imageRoot?: string): Promise<string> {
    const make = async (root: string) => (await this.loadMaker()).make(kit, root, imageRoot);
    const folder = this.folders.get(kit) ?? obtainTree(this.services.store, toolsKey(kit), "all files", make);
    this.folders.set(kit, folder);
    return folder;
  }

  async has(kit: KitName): Promise<boolean> {
    return existsSync(await this.services.store.lease("roots", toolsKey(kit)));
  }

  /** Downloads what the kit is made of, from this suite if it can: an image of that suite needs the same files. */
  async fetch(kit: KitName, suite: string): Promise<void> {
    if (!(await this.has(kit))) await (await this.loadMaker()).fetch(kit, suite);
  }

  async decoder(): Promise<Decoder> {
    return { root: await this.folder("common"), decoded: (await this.maker)?.decoded ?? new Map() };
  }

  private loadMaker(): Promise<ToolMaker> {
    this.maker ??= import("./tool-maker.ts").then(
      ({ ToolMaker }) => new ToolMaker(this.services, () => this.decoder()),
    );
    return this.maker;
  }
}
