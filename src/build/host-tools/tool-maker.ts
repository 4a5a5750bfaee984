import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { digestOf, keyOf } from "../../base/digest.ts";
import { Failure, GpuenvError } from "../../base/errors.ts";
import { TreeWriter } from "../../oci/tree-writer.ts";
import type { KitName } from "../../runtime/host-tools.ts";
import { resolution } from "../../sources/debian/locked-packages.ts";
import { type Downloads, startDownloads } from "../downloads.ts";
import { type Decoder, PlainPackages } from "../plain-packages.ts";
import { seedDecoder } from "../seed-decoder.ts";
import type { ToolServices } from "./stored-tools.ts";
import { belongsTo, readToolsLock, resolveKit, setWithin, type ToolSet } from "./tool-sets.ts";

type Fetched = ToolSet & { downloads: Downloads };

/** Makes kits from what gpuenv's own lock or a signed index vouches for, with no network if it can. */
export class ToolMaker {
  /** The packages that were decompressed on the way, which a build need not do again. */
  readonly decoded: Decoder["decoded"] = new Map();
  private readonly shipped = readToolsLock();
  private readonly fetched = new Map<KitName, Promise<Fetched>>();

  constructor(
    private readonly services: ToolServices,
    private readonly commonDecoder: () => Promise<Decoder>,
  ) {}

  async make(kit: KitName, root: string, imageRoot?: string): Promise<TreeWriter> {
    const tree = new TreeWriter(root);
    if (imageRoot && this.shipped[kit].some((set) => copyIfSame(set, imageRoot, tree))) return tree;

    const { downloads, ...set } = await this.fetch(kit);
    const { packages } = set;
    const decoder = kit === "common" ? seedDecoder(this.services, set, downloads.pathOf) : this.commonDecoder();
    const plain = new PlainPackages(this.services.store, downloads.pathOf, decoder);
    await Promise.all(packages.map(async (item) => this.decoded.set(item.sha256, await plain.fileOf(item))));
    plain.rest();
    await plain.unpack(packages, tree, belongsTo(kit));
    return tree;
  }

  fetch(kit: KitName, suite?: string): Promise<Fetched> {
    const fetched = this.fetched.get(kit) ?? this.choose(kit, suite);
    this.fetched.set(kit, fetched);
    return fetched;
  }

  private async choose(kit: KitName, suite: string | undefined): Promise<Fetched> {
    const { debian, store, reporter } = this.services;
    const isStored = ({ packages }: ToolSet): boolean => packages.every((item) => debian.isStored(item));
    const sets = this.shipped[kit];
    const set =
      sets.find(isStored) ??
      (await this.resolvedHere(kit)).find(isStored) ??
      sets.find((candidate) => candidate.suite === suite) ??
      sets[0];
    if (!set) throw new Error(`gpuenv ships no ${kit} tools`);
    try {
      return await this.download(set);
    } catch (error) {
      if (!(error instanceof GpuenvError) || error.code !== "file-unavailable") throw error;
      reporter.note(`${error.message}; taking gpuenv's own tools from today's index`);
      const resolved = await resolveKit(kit, set.suite, this.services).catch((cause: unknown) => {
        if (!(cause instanceof GpuenvError)) throw cause;
        throw new Failure(error.code, `${error.message}; ${cause.message}`, { hint: cause.hint, cause });
      });
      await store.writeRecord("locks", keyOf("host tools", kit, set.suite), resolved);
      return this.download(setWithin(resolved, kit) ?? set);
    }
  }

  /** The store's locks all come from signed indexes. A project's lock is never among them. */
  private async resolvedHere(kit: KitName): Promise<ToolSet[]> {
    const { store } = this.services;
    const keys = readdirSync(join(store.root, "locks"));
    const locks = await Promise.all(keys.map((key) => store.readRecord("locks", key, resolution)));
    return locks.flatMap((lock) => (lock && setWithin(lock, kit)) ?? []);
  }

  private async download(set: ToolSet): Promise<Fetched> {
    // Any version will do, so a slow snapshot archive is not waited for.
    const downloads = startDownloads(set.packages, set.date, {
      ...this.services,
      debian: this.services.debian.hurried(),
    });
    await downloads.done;
    return { ...set, downloads };
  }
}

const largestTool = 16e6;

/** What is checked is what is written, so it does not matter where the image's links lead. */
function copyIfSame({ files }: ToolSet, imageRoot: string, tree: TreeWriter): boolean {
  const contents = new Map<string, Buffer>();
  for (const [path, digest] of Object.entries(files)) {
    const content = contentOf(join(imageRoot, path));
    if (!content || digestOf(content) !== digest) return false;
    contents.set(path, content);
  }
  for (const [path, content] of contents) {
    const file = tree.file(path, 0o755, content.length);
    file.write(content);
    file.close();
  }
  return true;
}

function contentOf(file: string): Buffer | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size > 0 && stats.size < largestTool ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}
