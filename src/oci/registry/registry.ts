import { createHash } from "node:crypto";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { digestOf } from "../../base/digest.ts";
import { Failure } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import { type Descriptor, describe, mediaTypes } from "../formats.ts";
import { nameOf, type Repository } from "./reference.ts";
import { type Access, Session } from "./session.ts";

export interface StoredManifest {
  descriptor: Descriptor;
  text: string;
}

/**
 * One repository, over the OCI distribution API. This is our own client because `up --pull` has to work with Node.js
 * alone, with no mirror to take skopeo from. Everything that is read is checked against its digest.
 */
export class Registry {
  readonly name: string;
  private readonly session: Session;

  private constructor(session: Session) {
    this.session = session;
    this.name = nameOf(session.repository);
  }

  /** For `push`, it also finds out now, before any build, whether the login suffices. */
  static async open(
    repository: Repository,
    access: Access,
    env: NodeJS.ProcessEnv,
    reporter: Reporter,
  ): Promise<Registry> {
    const session = new Session(repository, access, env, reporter);
    await session.open();
    const registry = new Registry(session);
    if (access === "push") {
      const url = await session.retrying(() => registry.startUpload());
      // Not every registry can cancel an upload; those let it expire.
      await session.send({ method: "DELETE", url }).then(
        (answer) => answer.text(),
        () => {},
      );
    }
    return registry;
  }

  /** `version` is a tag or a digest. */
  getManifest(version: string): Promise<StoredManifest | undefined> {
    const headers = { accept: [mediaTypes.manifest, mediaTypes.dockerManifest, mediaTypes.index].join(", ") };
    return this.session.retrying(async () => {
      const answer = await this.session.send(
        { method: "GET", url: this.session.urlOf(`manifests/${version}`), headers },
        [404],
      );
      const content = await answer.text();
      if (answer.status === 404) return undefined;
      const expected = version.startsWith("sha256:") ? version : answer.headers["docker-content-digest"];
      if (expected && expected !== digestOf(content)) throw this.mismatch(`the manifest ${version}`);
      return { descriptor: describe(String(answer.headers["content-type"]), content), text: content };
    });
  }

  /** Says whether the registry itself keeps the list of what refers to the manifest's subject. */
  putManifest(version: string, { descriptor, text: body }: StoredManifest): Promise<{ listsReferrers: boolean }> {
    const call = {
      method: "PUT",
      url: this.session.urlOf(`manifests/${version}`),
      headers: { "content-type": descriptor.mediaType },
      body,
    } as const;
    return this.session.retrying(async () => {
      const answer = await this.session.send(call);
      await answer.text();
      return { listsReferrers: answer.headers["oci-subject"] !== undefined };
    });
  }

  hasBlob({ digest }: Descriptor): Promise<boolean> {
    return this.session.retrying(async () => {
      const answer = await this.session.send({ method: "HEAD", url: this.session.urlOf(`blobs/${digest}`) }, [404]);
      await answer.text();
      return answer.status !== 404;
    });
  }

  putBlob({ digest, size }: Descriptor, body: string | (() => Readable)): Promise<void> {
    const headers = { "content-type": "application/octet-stream", "content-length": String(size) };
    return this.session.retrying(async () => {
      const url = await this.startUpload();
      url.search = [url.search.slice(1), `digest=${encodeURIComponent(digest)}`].filter(Boolean).join("&");
      await (await this.session.send({ method: "PUT", url, headers, body })).text();
    });
  }

  /** `consume` starts anew on each try. The chunks end in an error where they do not match the descriptor. */
  readBlob<T>(blob: Descriptor, consume: (chunks: AsyncIterable<Buffer>) => Promise<T>): Promise<T> {
    return this.session.retrying(async () => {
      const { body } = await this.session.send({ method: "GET", url: this.session.urlOf(`blobs/${blob.digest}`) });
      return consume(this.checked(blob, body));
    });
  }

  readText(blob: Descriptor): Promise<string> {
    if (blob.size > 4 * 1024 * 1024)
      throw new Failure("registry-answer", `${blob.digest} is larger than the limit of 4 MiB`);
    return this.readBlob(blob, text);
  }

  mismatch(what: string): Failure {
    return new Failure("digest-mismatch", `${what} from ${this.name} does not match its digest`, {
      hint: "the registry's copy is damaged or was tampered with; publish it again, or build it here by leaving out --pull",
    });
  }

  private async *checked({ digest, size }: Descriptor, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const hash = createHash("sha256");
    let seen = 0;
    for await (const chunk of chunks) {
      seen += chunk.length;
      if (seen > size) break;
      hash.update(chunk);
      yield chunk;
    }
    if (seen !== size || `sha256:${hash.digest("hex")}` !== digest) throw this.mismatch(`the blob ${digest}`);
  }

  private async startUpload(): Promise<URL> {
    const url = this.session.urlOf("blobs/uploads/");
    const answer = await this.session.send({ method: "POST", url });
    await answer.text();
    if (answer.headers.location) return new URL(answer.headers.location, url);
    throw new Failure("registry-answer", `${this.name} named no place to upload to`, {
      hint: "check that this is an OCI registry",
    });
  }
}
