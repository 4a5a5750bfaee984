import { parse } from "auth-header";
import * as z from "zod";
import { jsonOf } from "../../base/json-of.ts";
import type { Call, Http } from "../../http/http.ts";
import type { Credentials } from "./credentials.ts";

const bearerChallenge = z.object({ realm: z.url(), service: z.string().catch("") });
const tokenAnswer = z.object({ token: z.string().optional(), access_token: z.string().optional() });

/** The Authorization header that answers a registry's challenge; none where the login is missing or turned down. */
export async function answerChallenge(
  challenge: string,
  scope: string,
  credentials: Credentials | undefined,
  http: Http,
): Promise<string | undefined> {
  const basic =
    credentials && `Basic ${Buffer.from(`${credentials.username}:${credentials.secret}`).toString("base64")}`;
  if (!/^bearer /i.test(challenge)) return basic;

  const bearer = bearerChallenge.safeParse(parse(challenge).params).data;
  if (!bearer) return undefined;
  const url = new URL(bearer.realm);
  const query = { service: bearer.service, scope };
  const call = credentials?.isRefreshToken ? refreshCall(url, query, credentials.secret) : loginCall(url, query, basic);
  const answer = await http.send(call);
  const data = tokenAnswer.safeParse(jsonOf(await answer.text())).data;
  const token = answer.status === 200 && (data?.token || data?.access_token);
  return token ? `Bearer ${token}` : undefined;
}

function loginCall(url: URL, query: Record<string, string>, authorization: string | undefined): Call {
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  return { url, authorization };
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
