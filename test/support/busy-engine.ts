import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { temporaryFolder } from "./gpuenv.ts";

export const creationRequests = {
  image: { start: /^POST \S*\/images\/(create|import)\?/, end: "\r\n0\r\n\r\n" },
  container: { start: /^POST \S*\/containers\/create/, end: "}" },
};

/**
 * A socket in front of a real engine that makes it slow to create one thing. The first such request is taken in whole,
 * and `held` settles. The engine gets it at `release`, whether or not the sender still waits.
 */
export async function busyEngine(engine, { start, end }) {
  const socket = join(temporaryFolder(), "busy.sock");
  const server = createServer({ allowHalfOpen: true }, serve).listen(socket);
  const held = once(server, "held");
  let hasHeld = false;

  function serve(client) {
    const upstream = connect({ path: engine.socket, allowHalfOpen: true });
    let request;
    const hold = async () => {
      server.emit("held");
      await once(server, "released");
      upstream.write(Buffer.concat(request));
      request = undefined;
      // The headers may come early. The JSON comes when the work is done.
      upstream.on("data", (reply) => reply.includes("}") && server.emit("answered"));
    };
    client.on("data", (chunk) => {
      if (!hasHeld && start.test(chunk.toString("latin1", 0, 100))) [hasHeld, request] = [true, []];
      if (!request) return upstream.write(chunk);
      request.push(chunk);
      if (Buffer.concat(request.slice(-3)).toString("latin1").endsWith(end)) hold();
    });
    const hangUp = () => request || upstream.end();
    client.on("end", hangUp).on("error", hangUp);
    upstream.on("data", (chunk) => client.writable && client.write(chunk));
    upstream.on("end", () => client.end()).on("error", () => client.destroy());
  }

  await once(server, "listening");
  server.unref();
  /** Settles when the engine has answered. */
  const release = () => {
    server.emit("released");
    return once(server, "answered");
  };
  const [variable] = Object.keys(engine.env);
  return { env: { [variable]: `unix://${socket}` }, held, release };
}
