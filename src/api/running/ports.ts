import { isIP } from "node:net";
import { Refusal } from "../../base/errors.ts";

export interface PortMapping {
  address: string;
  outside: number;
  /** The port that the command listens on. */
  inside: number;
}

export const loopback = "127.0.0.1";

/** `PORT`, `HOST:PORT`, `ADDRESS:PORT` or `ADDRESS:HOST:PORT`, with an IPv6 address in brackets. */
export function parsePort(text: string): PortMapping {
  const [, v4, v6, first, last] =
    /^(?:(?:(\d+\.[\d.]+|localhost)|\[(.+)\]):)?(?:(\d+):)?(\d+)(?:\/tcp)?$/.exec(text) ?? [];
  const address = v6 ?? (v4 === undefined || v4 === "localhost" ? loopback : v4);
  const mapping = { address, outside: Number(first ?? last), inside: Number(last) };
  if (!isIP(address) || ![mapping.outside, mapping.inside].every((port) => port >= 1 && port <= 65535)) {
    throw new Refusal("bad-port", `--port ${text} is not [[ADDRESS:]HOST:]PORT with TCP ports from 1 to 65535`, {
      hint: "write --port 8080, --port 9000:8080 or --port 0.0.0.0:9000:8080",
    });
  }
  return mapping;
}
