import type { ServerResponse } from "node:http";

export type Fault =
  /** The connection closes halfway through the body. */
  | "truncate"
  /** Half the body, with a Content-Length that agrees. */
  | "short"
  /** Half the body, and then nothing. */
  | "stall"
  /** No answer at all. */
  | "silence"
  /** The connection closes before any answer. */
  | "reset"
  /** One byte differs. */
  | "corrupt"
  /** Bytes are added at the end. */
  | "pad"
  /** For InRelease: the signed text is altered. */
  | "bad-signature"
  /** The whole file, although a range was asked for. */
  | "no-ranges"
  /** 404. */
  | "gone"
  | { status: number; headers?: Record<string, string> }
  | { body: Buffer | string }
  /** Runs when the request comes, and may wait. What it returns is the fault, if any. */
  | ((path: string) => Fault | undefined | Promise<Fault | undefined>);

/** Answers with the file that `load` gives, spoiled by the fault. */
export async function answer(
  response: ServerResponse,
  fault: Exclude<Fault, (path: string) => unknown> | undefined,
  load: () => Promise<Buffer | undefined>,
) {
  const send = (body: Buffer | string) =>
    response.writeHead(200, { "content-length": Buffer.byteLength(body) }).end(body);
  if (fault === "silence") return;
  if (fault === "reset") return response.destroy();
  if (typeof fault === "object") {
    return "status" in fault ? response.writeHead(fault.status, fault.headers).end() : send(fault.body);
  }
  const body = fault === "gone" ? undefined : await load();
  if (!body) return response.writeHead(404).end();
  const start = Number(/^bytes=(\d+)-$/.exec(response.req.headers.range ?? "")?.[1] ?? 0);
  if (start > 0 && (fault === undefined || fault === "truncate")) {
    if (start >= body.length) return response.writeHead(416).end();
    const range = `bytes ${start}-${body.length - 1}/${body.length}`;
    response.writeHead(206, { "content-length": body.length - start, "content-range": range });
    if (!fault) return response.end(body.subarray(start));
    return response.write(body.subarray(start, (start + body.length) >> 1), () => response.destroy());
  }
  const middle = body.length >> 1;
  switch (fault) {
    case "truncate":
    case "stall":
      response.writeHead(200, { "content-length": body.length });
      return response.write(body.subarray(0, middle), () => fault === "truncate" && response.destroy());
    case "short":
      return send(body.subarray(0, middle));
    case "corrupt":
      return send(Buffer.from(body).fill(body[middle] ^ 1, middle, middle + 1));
    case "pad":
      return send(Buffer.concat([body, Buffer.from("more")]));
    case "bad-signature":
      return send(body.toString().replace(/^Label: .*/m, "Label: Forged"));
    default:
      return send(body);
  }
}
