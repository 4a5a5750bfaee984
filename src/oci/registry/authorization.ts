import * as z from "zod";
import { jsonOf } from "../../base/json-of.ts";
import type { Credentials } from "./credentials.ts";
import type { Call, Transport } from "./transport.ts";

const tokenAnswer = z.object({ token: z.string().optional(), access_token: z.string().optional() });

/** The Authorization header that answers a registry's challenge; none where the login is missing or turned down. */
export async function answerChallenge(
  challenge: string,
  scope: string,
  credentials: Credentials | undefined,
  transport: Transport,
): Promise<string | undefined> {
  const basic =
    credentials && `Basic ${Buffer.from(`${credentials.username}:${credentials.secret}`).toString("base64")}`;
  if (!/^bearer\b/i.test(challenge)) return basic;

  const parameter = (name: string): string => new RegExp(`\\b${name}="([^"]*)"`, "i").exec(challenge)?.[1] ?? "";
  if (!URL.canParse(parameter("realm"))) return undefined;
  const url = new URL(parameter("realm"));
  const query = { service: parameter("service"), scope };
  const call = credentials?.isRefreshToken ? refreshCall(url, query, credentials.secret) : loginCall(url, query, basic);
  const answer = await transport.send(call);
  const data = tokenAnswer.safeParse(jsonOf(await answer.text())).data;
  const token = answer.status === 200 && (data?.token || data?.access_token);
  return token ? `Bearer ${token}` : undefined;
}

function loginCall(url: URL, query: Record<string, string>, authorization: string | undefined): Call {
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  return { method: "GET", url, headers: { authorization } };
}

function refreshCall(url: URL, query: Record<string, string>, token: string): Call {
  const form = new URLSearchParams({
    ...query,
    grant_type: "refresh_token",
    refresh_token: token,
    client_id: "gpuenv",
  });
  return {
    method: "POST",
    url,
    headers: { "content-type": "application/x-www-form-urlencoded" },
    body: form.toString(),
  };
}
