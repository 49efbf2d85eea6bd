import * as z from "zod";
import { EnvironmentError, InputError } from "../core/findings/errors.ts";
import { accessTo } from "./access.ts";
import type { GithubRepository } from "./address.ts";
import { type GithubOptions, send } from "./issues.ts";
import { type GithubIssue, issueOf, refusalOf } from "./reply.ts";
import { githubMessages } from "./words.ts";

const PER_PAGE = 100;
const MOST_PAGES = 500;

const pageSchema = z.array(z.looseObject({ number: z.int().positive(), pull_request: z.unknown().optional() }));

/** An issue in a list. It is validated only when it is read, so that one malformed issue does not hide the others. */
export interface ListedIssue {
  number: number;
  read(): GithubIssue;
}

/**
 * Takes only the query from the `Link` header, since large lists page by cursor and the token must never follow an
 * address in a reply.
 */
function nextQuery(link: unknown): URLSearchParams | undefined {
  const next = /<([^<>]*)>\s*;\s*rel="next"/.exec(String(link))?.[1];
  return next === undefined ? undefined : new URLSearchParams(next.slice(next.indexOf("?") + 1));
}

/** The open issues that have all of these labels, oldest first. GitHub lists pull requests among them. */
export async function listIssues(
  repository: GithubRepository,
  labels: readonly string[],
  options: GithubOptions,
): Promise<ListedIssue[]> {
  const { lang } = options;
  const asked = { repository, access: await accessTo(repository, options), lang };
  // Oldest first, so that an issue opened meanwhile moves none to another page.
  const filter = { state: "open", labels: labels.join(","), sort: "created", direction: "asc" };
  const query = new URLSearchParams({ ...filter, per_page: String(PER_PAGE) });
  const found = new Map<number, ListedIssue>();
  for (let page = 1; page <= MOST_PAGES; page += 1) {
    const reply = await send({ ...asked, path: `/issues?${query}` }, options);
    if (reply.status >= 300) throw refusalOf(reply, asked);
    const items = pageSchema.safeParse(reply.data).data;
    if (!items) throw new EnvironmentError("github-bad-reply", githubMessages[lang].badReply(asked.access.baseUrl));
    for (const data of items) {
      const { number } = data;
      if (!data.pull_request) found.set(number, { number, read: () => issueOf({ data }, { ...asked, number }) });
    }
    const next = nextQuery(reply.headers.link);
    if (!next) return [...found.values()].sort((a, b) => a.number - b.number);
    for (const name of ["page", "after", "before"]) query.delete(name);
    for (const [name, value] of next) query.set(name, value);
  }
  throw new InputError("too-many-issues", githubMessages[lang].tooManyIssues(MOST_PAGES * PER_PAGE));
}
