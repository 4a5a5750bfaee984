import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { networkInterfaces } from "node:os";
import { pipeline } from "node:stream/promises";
import { Failure, messageOf, systemCode } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import { loopback, type PortMapping } from "./ports.ts";

// The command shares the host's network, so its port is on loopback already. For another port or address gpuenv
// relays the connections itself, which works alike in every runtime. The relays end at the signal.

export async function relayPorts(mappings: PortMapping[], reporter: Reporter, signal: AbortSignal): Promise<void> {
  for (const { inside } of mappings) {
    if (isListenedOn(inside))
      throw portTaken(`port ${inside} is in use on this host, whose network the command shares`);
  }
  for (const mapping of mappings) {
    const { address, outside, inside } = mapping;
    if (outside !== inside) {
      await listen(address, outside, inside, signal).catch((error: unknown) => {
        throw portTaken(`cannot listen on ${address} port ${outside}: ${messageOf(error)}`);
      });
    } else if (address !== loopback) {
      relayOnceListening(mapping, reporter, signal);
    }
  }
}

function portTaken(message: string): Failure {
  return new Failure("port-unavailable", message, {
    hint: "choose another port, or stop what uses this one (ss -ltnp)",
  });
}

/** To take the command's own port before it does would stop it from listening on every address. */
function relayOnceListening({ address, inside }: PortMapping, reporter: Reporter, signal: AbortSignal): void {
  const timer = setInterval(() => {
    if (!isListenedOn(inside)) return;
    clearInterval(timer);
    for (const each of eachAddress(address)) {
      listen(each, inside, inside, signal).catch((error: unknown) => {
        // In use means that the command listens there itself.
        if (systemCode(error) !== "EADDRINUSE")
          reporter.warn(`cannot listen on ${each} port ${inside}: ${messageOf(error)}`);
      });
    }
  }, 200);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** A wildcard would clash with the command's hold on loopback. */
function eachAddress(address: string): string[] {
  if (address !== "0.0.0.0" && address !== "::") return [address];
  return Object.values(networkInterfaces())
    .flatMap((entries) => entries ?? [])
    .filter(({ internal, family, scopeid }) => !internal && !scopeid && (address === "::" || family === "IPv4"))
    .map((entry) => entry.address);
}

function isListenedOn(port: number): boolean {
  const listening = new RegExp(`:${port.toString(16).padStart(4, "0")} 0+:0000 0A `, "i");
  return ["tcp", "tcp6"].some((table) => {
    try {
      return listening.test(readFileSync(`/proc/net/${table}`, "utf8"));
    } catch {
      // A kernel without IPv6.
      return false;
    }
  });
}

async function listen(address: string, port: number, inside: number, signal: AbortSignal): Promise<Server> {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => relay(client, inside, signal));
  await once(server.listen({ port, host: address, signal }), "listening", { signal });
  return server;
}

function relay(client: Socket, port: number, signal: AbortSignal): void {
  const command = connect({ host: "localhost", port, autoSelectFamily: true, allowHalfOpen: true, noDelay: true });
  Promise.all([pipeline(client, command, { signal }), pipeline(command, client)]).catch(() => {
    client.destroy();
    command.destroy();
  });
}
