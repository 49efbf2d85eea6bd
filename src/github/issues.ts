import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError } from "../core/findings/errors.ts";
import type { Locale } from "../core/locale.ts";
import type { Environment } from "../system/redact.ts";
import { type Access, accessTo } from "./access.ts";
import type { GithubRepository } from "./address.ts";
import { type GithubIssue, type GithubReply, type GithubSubject, issueOf, quoted, refusalOf } from "./reply.ts";
import { githubMessages } from "./words.ts";

export interface GithubOptions {
  env: Environment;
  lang: Locale;
  signal?: AbortSignal;
  timeoutMs?: number;
}

const TIMEOUT_MS = 20_000;
/** A server's error mostly passes. Only a read is repeated: a write may have been carried out. */
const RETRY = { statuses: [500, 502, 503, 504], pausesMs: [250, 1000] };

/** A path below the repository's address. With a `body`, it is a POST. */
export interface GithubCall {
  repository: GithubRepository;
  access: Access;
  path: string;
  body?: object;
}

/** Redirects are followed, and `fetch` drops the token from one that leaves the server. */
async function ask({ repository, access, path, body }: GithubCall, signal: AbortSignal): Promise<GithubReply | Error> {
  const { request } = await import("@octokit/request");
  try {
    return await request(`${body ? "POST" : "GET"} /repos/{owner}/{repo}${path}`, {
      baseUrl: access.baseUrl,
      owner: repository.owner,
      repo: repository.name,
      ...(body && { data: body }),
      headers: { "user-agent": "donewhen", ...(access.token && { authorization: `Bearer ${access.token.value}` }) },
      request: { signal },
    });
  } catch (error) {
    return (error as { response?: GithubReply }).response ?? (error as Error);
  }
}

async function askPatiently(call: GithubCall, signal: AbortSignal): Promise<GithubReply | Error> {
  let reply = await ask(call, signal);
  for (const pause of call.body ? [] : RETRY.pausesMs) {
    if (reply instanceof Error || !RETRY.statuses.includes(reply.status) || "retry-after" in reply.headers) break;
    await sleep(pause, undefined, { signal }).catch(() => {});
    reply = await ask(call, signal);
  }
  return reply;
}

/** A connection that failed at several addresses has no message, only a code further down. */
function reasonOf(error: Error): string {
  const { cause, message, code } = error as NodeJS.ErrnoException;
  return (cause instanceof Error && reasonOf(cause)) || message || code || "";
}

/** Any answer is returned, a refusal too. */
export async function send(call: GithubCall, options: GithubOptions): Promise<GithubReply> {
  const { env, lang, signal, timeoutMs = TIMEOUT_MS } = options;
  const messages = githubMessages[lang];
  const { access } = call;
  const deadline = AbortSignal.timeout(timeoutMs);
  const reply = await askPatiently(call, signal ? AbortSignal.any([signal, deadline]) : deadline);
  // The signals come first, because a reply that was cut short arrives as an empty success.
  if (signal?.aborted) throw new EnvironmentError("interrupted", messages.interrupted());
  if (deadline.aborted)
    throw new EnvironmentError("github-timeout", messages.timeout(access.baseUrl, timeoutMs / 1000));
  if (!(reply instanceof Error)) return reply;
  const problem = messages.unreachable(access.baseUrl, quoted(reasonOf(reply), access));
  // Unlike git and gh, Node's `fetch` passes a proxy by unless it is told.
  const isProxyUnused = (env.HTTPS_PROXY || env.https_proxy) && !env.NODE_USE_ENV_PROXY;
  throw new EnvironmentError("github-unreachable", isProxyUnused ? { ...problem, fix: messages.useProxy() } : problem);
}

/** Gets the issue, or what lies `below` its address. */
export async function get(asked: GithubSubject, below: string, options: GithubOptions): Promise<GithubReply> {
  const reply = await send({ ...asked, path: `/issues/${asked.number}${below}` }, options);
  if (reply.status >= 300) throw refusalOf(reply, asked);
  return reply;
}

export async function fetchIssue(
  repository: GithubRepository,
  number: number,
  options: GithubOptions,
): Promise<GithubIssue> {
  const asked = { repository, number, access: await accessTo(repository, options), lang: options.lang };
  return issueOf(await get(asked, "", options), asked);
}
