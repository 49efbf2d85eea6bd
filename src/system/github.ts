import { EnvironmentError } from "../findings/errors.ts";
import { githubMessages } from "../messages/github.ts";
import type { Language } from "../messages/language.ts";
import { accessTo } from "./github-access.ts";
import type { Repository } from "./github-address.ts";
import { type Asked, type GithubIssue, issueOf, quoted, type Reply, refusalOf } from "./github-reply.ts";
import type { Environment } from "./redact.ts";

export { parseIssueRef, repositoryOfRemote } from "./github-address.ts";

interface Options {
  env: Environment;
  lang: Language;
  signal?: AbortSignal;
  timeoutMs?: number;
}

const TIMEOUT_MS = 20_000;

/** Redirects are followed, and `fetch` drops the token from one that leaves the server. */
async function ask({ repository, number, access }: Asked, signal: AbortSignal): Promise<Reply | Error> {
  const { request } = await import("@octokit/request");
  try {
    return await request("GET /repos/{owner}/{repo}/issues/{issue_number}", {
      baseUrl: access.baseUrl,
      owner: repository.owner,
      repo: repository.name,
      issue_number: number,
      headers: { "user-agent": "donewhen", ...(access.token && { authorization: `Bearer ${access.token.value}` }) },
      request: { signal },
    });
  } catch (error) {
    return (error as { response?: Reply }).response ?? (error as Error);
  }
}

/** A connection that failed at several addresses has no message, only a code further down. */
function reasonOf(error: Error): string {
  const { cause, message, code } = error as NodeJS.ErrnoException;
  return (cause instanceof Error && reasonOf(cause)) || message || code || "";
}

export async function fetchIssue(repository: Repository, number: number, options: Options): Promise<GithubIssue> {
  const { lang, signal, timeoutMs = TIMEOUT_MS } = options;
  const messages = githubMessages[lang];
  const access = await accessTo(repository, options);
  const asked = { repository, number, access, lang };
  const deadline = AbortSignal.timeout(timeoutMs);
  const reply = await ask(asked, signal ? AbortSignal.any([signal, deadline]) : deadline);
  // The signals come first, because a reply that was cut short arrives as an empty success.
  if (signal?.aborted) throw new EnvironmentError("interrupted", messages.interrupted());
  if (deadline.aborted)
    throw new EnvironmentError("github-timeout", messages.timeout(access.baseUrl, timeoutMs / 1000));
  if (reply instanceof Error)
    throw new EnvironmentError(
      "github-unreachable",
      messages.unreachable(access.baseUrl, quoted(reasonOf(reply), access)),
    );
  if (reply.status >= 300) throw refusalOf(reply, asked);
  return issueOf(reply, asked);
}
