import { createHash } from "node:crypto";
import { posix } from "node:path";
import { PackageURL } from "packageurl-js";
import { hexOf, keyOf } from "../base/digest.ts";
import { gpuenvVersion } from "../base/installation.ts";
import { withTrimsInForce } from "../build/trimming.ts";
import { readAssets } from "../catalog/assets.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Lock } from "../lock/lock.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { layerRecipes, targetCompilations, toolsGroup } from "../plan/recipe.ts";
import { borrowedBy, groupOf } from "../sources/debian/debian-source.ts";
import type { LockedFile, LockedPackage } from "../sources/debian/locked-packages.ts";

type Element = { SPDXID: string } & Record<string, unknown>;

/** Collects SPDX elements, each once. */
class Graph {
  readonly packages = new Map<string, Element>();
  readonly files = new Map<string, Element>();
  readonly relationships = new Map<string, object>();

  /** Gives the package's ID. `kind` tells a source from the binary of the same name. */
  addPackage(kind: string, name: string, versionInfo: string, fields: object = {}): string {
    const SPDXID = idOf(kind, name, versionInfo);
    const known = this.packages.get(SPDXID) ?? {
      SPDXID,
      name,
      versionInfo,
      downloadLocation: "NOASSERTION",
      filesAnalyzed: false,
    };
    this.packages.set(SPDXID, { ...known, ...fields });
    return SPDXID;
  }

  addFile(path: string, content: Buffer): string {
    const SPDXID = idOf("File", path, "");
    const checksums = ["SHA1", "SHA256"].map((algorithm) => ({
      algorithm,
      checksumValue: createHash(algorithm).update(content).digest("hex"),
    }));
    this.files.set(SPDXID, { SPDXID, fileName: `./${path}`, checksums });
    return SPDXID;
  }

  relate(spdxElementId: string, relationshipType: string, relatedSpdxElement: string): void {
    const relationship = { spdxElementId, relationshipType, relatedSpdxElement };
    this.relationships.set(JSON.stringify(relationship), relationship);
  }
}

// An ID takes letters, digits, dots and dashes only; the hash keeps `g++` apart from `g--`.
function idOf(kind: string, name: string, version: string): string {
  return `SPDXRef-${kind}-${name.replace(/[^A-Za-z0-9.]/g, "-")}-${keyOf(name, version).slice(0, 8)}`;
}

function referenceTo(url: PackageURL): object {
  return { referenceCategory: "PACKAGE-MANAGER", referenceType: "purl", referenceLocator: url.toString() };
}

/** An SPDX 2.3 document: the packages, their sources, and what was compiled, with its patches and tools. */
export function formatSbom(plan: Plan, lock: Lock, image: Image, catalog: Catalog): string {
  const graph = new Graph();
  const debian = (name: string, version: string, architecture: string, distro = lock.suite): object => ({
    supplier: "Organization: Debian",
    externalRefs: [referenceTo(new PackageURL("deb", "debian", name, version, { arch: architecture, distro }))],
  });
  const located = ({ archive, path, sha256 }: LockedFile): object => ({
    downloadLocation: `https://snapshot.debian.org/archive/${archive}/${lock.date}/${path}`,
    checksums: [{ algorithm: "SHA256", checksumValue: sha256 }],
  });
  const addSource = (name: string, version: string): string =>
    graph.addPackage("Source", name, version, { ...debian(name, version, "source"), primaryPackagePurpose: "SOURCE" });
  const comments = new Map<string, string>();
  const addBinary = (item: LockedPackage, suite?: string): string => {
    const { name, version, architecture, source, sourceVersion } = item;
    const fields = {
      ...debian(name, version, architecture, suite),
      ...located(item),
      sourceInfo: `built from ${source} ${sourceVersion}`,
      comment: comments.get(name),
    };
    return graph.addPackage("Package", name, version, fields);
  };

  const root = graph.addPackage("Image", image.tag, image.id, { primaryPackagePurpose: "CONTAINER" });
  graph.relate("SPDXRef-DOCUMENT", "DESCRIBES", root);
  const recipes = withTrimsInForce(layerRecipes(plan), lock);
  for (const { package: name, files, reason } of recipes.flatMap(({ trim }) => trim))
    comments.set(name, `The image leaves out ${files.join(", ")}: ${reason}`);
  for (const item of recipes.flatMap(({ name }) => groupOf(lock, name))) {
    const binary = addBinary(item);
    graph.relate(root, "CONTAINS", binary);
    graph.relate(binary, "GENERATED_FROM", addSource(item.source, item.sourceVersion));
  }

  for (const { name, version, file, sha256 } of lock.python?.wheels ?? []) {
    const fields = {
      packageFileName: file,
      checksums: [{ algorithm: "SHA256", checksumValue: sha256 }],
      externalRefs: [referenceTo(new PackageURL("pypi", undefined, name, version, { file_name: file }))],
    };
    graph.relate(root, "CONTAINS", graph.addPackage("Wheel", name, version, fields));
  }

  for (const compilation of [...recipes.flatMap(({ compile }) => compile), ...targetCompilations(plan)]) {
    const source = lock.sources.find(({ name }) => name === compilation.source?.package);
    const compiled = graph.addPackage("Compiled", compilation.name, source?.version ?? gpuenvVersion, {
      supplier: "Organization: gpuenv",
    });
    graph.relate(root, "CONTAINS", compiled);
    const tools = groupOf(lock, toolsGroup(compilation)).filter(({ name }) => compilation.tools.includes(name));
    for (const tool of tools) graph.relate(addBinary(tool), "BUILD_TOOL_OF", compiled);
    for (const item of borrowedBy(lock, compilation)) {
      graph.relate(compiled, "GENERATED_FROM", addBinary(item, compilation.borrow?.suite));
    }
    for (const { path, content } of readAssets(catalog, compilation.patches)) {
      graph.relate(graph.addFile(path, content), "PATCH_APPLIED", compiled);
    }
    if (!source) continue;
    const sourceId = addSource(source.name, source.version);
    graph.relate(compiled, "GENERATED_FROM", sourceId);
    for (const file of source.files) {
      graph.relate(
        sourceId,
        "CONTAINS",
        graph.addPackage("Archive", posix.basename(file.path), source.version, located(file)),
      );
    }
  }

  const document = {
    spdxVersion: "SPDX-2.3",
    dataLicense: "CC0-1.0",
    SPDXID: "SPDXRef-DOCUMENT",
    name: `gpuenv-${image.tag}`,
    documentNamespace: `https://spdx.org/spdxdocs/gpuenv-${image.tag}-${hexOf(image.id)}`,
    creationInfo: {
      // The lock's date, so that the same image gives the same bytes.
      created: lock.date.replace(/^(....)(..)(..)T(..)(..)/, "$1-$2-$3T$4:$5:"),
      creators: [`Tool: gpuenv-${gpuenvVersion}`],
    },
    packages: [...graph.packages.values()],
    files: [...graph.files.values()],
    relationships: [...graph.relationships.values()],
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
