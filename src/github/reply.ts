import * as z from "zod";
import { EnvironmentError, InputError, type KnownError } from "../core/findings/errors.ts";
import type { Locale } from "../core/locale.ts";
import type { Access } from "./access.ts";
import { type GithubRepository, repositoryOfRemote } from "./address.ts";
import { githubMessages } from "./words.ts";

export interface GithubIssue {
  number: number;
  title: string;
  /** Empty if the issue has no description. */
  body: string;
  labels: string[];
  url: string;
  /** How many it has, if the server says. */
  comments?: number;
  author: string;
  /** `OWNER`, `MEMBER`, `COLLABORATOR`, `CONTRIBUTOR`, `NONE` and so on. */
  authorAssociation: string;
  isClosed: boolean;
  /** How many open issues block it, if the server says. */
  openBlockers?: number;
  /** Under its present name, which differs from the one asked for if it was renamed. */
  repository: GithubRepository;
}

export interface GithubReply {
  status: number;
  headers: Readonly<Record<string, string | number | undefined>>;
  data: unknown;
}

export interface GithubSubject {
  repository: GithubRepository;
  number: number;
  access: Access;
  lang: Locale;
}

const LONGEST_QUOTE = 200;

/** An issue, or with no number the whole repository. */
type Subject = Omit<GithubSubject, "number"> & { number?: number };

export function labelOf({ repository, number }: Pick<Subject, "repository" | "number">): string {
  return `${repository.owner}/${repository.name}${number === undefined ? "" : `#${number}`}`;
}

/** Words from the network, made fit to show. */
export function quoted(text: unknown, { token }: Access): string {
  if (typeof text !== "string") return "";
  const clean = (token ? text.replaceAll(token.value, "[redacted]") : text).replace(/[\p{Cc}\p{Cf}]+/gu, " ");
  return [...clean.slice(0, 2 * LONGEST_QUOTE)].slice(0, LONGEST_QUOTE).join("").trim();
}

function minutesToWait({ headers }: GithubReply): number {
  const untilReset =
    headers["x-ratelimit-remaining"] === "0" ? Number(headers["x-ratelimit-reset"]) - Date.now() / 1000 : 0;
  return Math.max(1, Math.ceil((Number(headers["retry-after"]) || untilReset || 0) / 60));
}

/** What a status of 300 or more means for the user. */
export function refusalOf(reply: GithubReply, asked: Subject): KnownError {
  const { status, headers, data } = reply;
  const { access } = asked;
  const messages = githubMessages[asked.lang];
  const said = quoted((data as { message?: unknown } | null)?.message, access);
  const source = access.token?.source;
  const isLimit = headers["x-ratelimit-remaining"] === "0" || "retry-after" in headers || /rate limit/i.test(said);
  if ((status === 404 || status === 410) && asked.number === undefined)
    return new InputError("repository-not-found", messages.noRepository(labelOf(asked), access.host, source));
  if (status === 404) return new InputError("issue-not-found", messages.notFound(labelOf(asked), access.host, source));
  if (status === 410) return new InputError("issue-gone", messages.gone(labelOf(asked)));
  if (status === 401) return new EnvironmentError("github-unauthorized", messages.unauthorized(access.host, source));
  if (status === 429 || (status === 403 && isLimit))
    return new EnvironmentError("github-rate-limit", messages.rateLimit(minutesToWait(reply), source !== undefined));
  if (status === 403) return new EnvironmentError("github-forbidden", messages.forbidden(labelOf(asked), said));
  return new EnvironmentError("github-failed", messages.failed(access.host, status, said));
}

/** An issue's state, as both the API's answers and webhook events give it. `blocked_by` counts the open blockers. */
export const issueStateSchema = z.object({
  state: z.string().default("open"),
  issue_dependencies_summary: z.object({ blocked_by: z.int() }).partial().nullish(),
});

const issueSchema = issueStateSchema.extend({
  number: z.int().positive(),
  title: z.string(),
  body: z.string().nullish(),
  labels: z.array(z.union([z.string(), z.object({ name: z.string().optional() })])).default([]),
  comments: z.number().optional(),
  html_url: z.string().optional(),
  repository_url: z.string().optional(),
  user: z.object({ login: z.string() }).nullish(),
  author_association: z.string().default("NONE"),
  pull_request: z.object({}).nullish(),
});

export function issueOf({ data }: Pick<GithubReply, "data">, asked: GithubSubject): GithubIssue {
  const messages = githubMessages[asked.lang];
  const issue = issueSchema.safeParse(data).data;
  if (!issue) throw new EnvironmentError("github-bad-reply", messages.badReply(asked.access.baseUrl));
  if (issue.pull_request) throw new InputError("not-an-issue", messages.pullRequest(labelOf(asked)));

  const { host } = asked.repository;
  const path = /\/repos(\/[^/]+\/[^/]+)$/.exec(issue.repository_url ?? "")?.[1] ?? "";
  const repository = repositoryOfRemote(`https://${host}${path}`) ?? asked.repository;
  const url = issue.html_url ?? `https://${host}/${repository.owner}/${repository.name}/issues/${issue.number}`;
  // A renamed repository keeps its numbers. A transferred issue gets a new one, in a project that was not asked for.
  if (issue.number !== asked.number)
    throw new InputError("issue-moved", messages.transferred(labelOf(asked), quoted(url, asked.access)));
  return {
    number: issue.number,
    title: issue.title,
    body: issue.body ?? "",
    labels: issue.labels.flatMap((label) => (typeof label === "string" ? label : (label.name ?? []))),
    url,
    comments: issue.comments,
    // GitHub's own name for a deleted account.
    author: issue.user?.login ?? "ghost",
    authorAssociation: issue.author_association,
    isClosed: issue.state === "closed",
    openBlockers: issue.issue_dependencies_summary?.blocked_by,
    repository,
  };
}
