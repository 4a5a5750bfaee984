import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { checked, digestOf } from "../../base/digest.ts";
import { Failure } from "../../base/errors.ts";
import type { Answer, Call } from "../../http/http.ts";
import { type Descriptor, describe, mediaTypes } from "../formats.ts";
import { nameOf, type Repository } from "./reference.ts";
import { type Access, type RegistryServices, Session } from "./session.ts";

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

  private constructor(private readonly session: Session) {
    this.name = nameOf(session.repository);
  }

  /** For `push`, it also finds out now, before any build, whether the login suffices. */
  static async open(repository: Repository, access: Access, services: RegistryServices): Promise<Registry> {
    const session = new Session(repository, access, services);
    await session.open();
    const registry = new Registry(session);
    if (access === "push") {
      const url = await session.http.retrying(() => registry.startUpload());
      // Not every registry can cancel an upload; those let it expire.
      await session.send({ method: "DELETE", url }).then(
        (answer) => answer.text(),
        () => {},
      );
    }
    return registry;
  }

  /** `version` is a tag or a digest. */
  async getManifest(version: string): Promise<StoredManifest | undefined> {
    const accept = [mediaTypes.manifest, mediaTypes.dockerManifest, mediaTypes.index].join(", ");
    const { status, headers, text } = await this.ask(`manifests/${version}`, { headers: { accept } }, [404]);
    if (status === 404) return undefined;
    const expected = version.startsWith("sha256:") ? version : headers["docker-content-digest"];
    if (expected && expected !== digestOf(text)) throw this.mismatch(`the manifest ${version}`);
    return { descriptor: describe(String(headers["content-type"]), text), text };
  }

  /** Says whether the registry itself keeps the list of what refers to the manifest's subject. */
  async putManifest(version: string, { descriptor, text: body }: StoredManifest): Promise<{ listsReferrers: boolean }> {
    const headers = { "content-type": descriptor.mediaType };
    const answer = await this.ask(`manifests/${version}`, { method: "PUT", headers, body });
    return { listsReferrers: answer.headers["oci-subject"] !== undefined };
  }

  async hasBlob({ digest }: Descriptor): Promise<boolean> {
    return (await this.ask(`blobs/${digest}`, { method: "HEAD" }, [404])).status !== 404;
  }

  putBlob({ digest, size }: Descriptor, body: string | (() => Readable)): Promise<void> {
    const headers = { "content-type": "application/octet-stream", "content-length": String(size) };
    return this.session.http.retrying(async () => {
      const url = await this.startUpload();
      url.search = [url.search.slice(1), `digest=${encodeURIComponent(digest)}`].filter(Boolean).join("&");
      await (await this.session.send({ method: "PUT", url, headers, body })).text();
    });
  }

  /** `consume` starts anew on each try. The chunks end in an error where they do not match the descriptor. */
  readBlob<T>(blob: Descriptor, consume: (chunks: AsyncIterable<Buffer>) => Promise<T>): Promise<T> {
    return this.session.http.retrying(async () => {
      const { body } = await this.session.send({ url: this.session.urlOf(`blobs/${blob.digest}`) });
      return consume(checked(body, blob, () => this.mismatch(`the blob ${blob.digest}`)));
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

  private ask(
    path: string,
    call: Omit<Call, "url">,
    accepted?: number[],
  ): Promise<Omit<Answer, "text"> & { text: string }> {
    return this.session.http.retrying(async () => {
      const answer = await this.session.send({ ...call, url: this.session.urlOf(path) }, accepted);
      return { ...answer, text: await answer.text() };
    });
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
