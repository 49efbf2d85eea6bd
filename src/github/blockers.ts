// https://docs.github.com/en/rest/issues/issue-dependencies
import * as z from "zod";
import { accessTo } from "./access.ts";
import { parseIssueRef } from "./address.ts";
import { type GithubOptions, send } from "./issues.ts";
import { type GithubIssue, labelOf, refusalOf } from "./reply.ts";

export interface Blockers {
  /** How many are open. */
  count: number;
  /** The blockers that the token may see, as `#7` or `owner/name#7`. */
  names: string[];
}

const NONE: Blockers = { count: 0, names: [] };
const listSchema = z.array(z.object({ number: z.int(), state: z.string(), html_url: z.string().default("") }));

/**
 * Returns a function that finds what blocks an issue of one repository. A server that turns out to lack the API is not
 * asked again.
 */
export function blockerFinder(options: GithubOptions): (issue: GithubIssue) => Promise<Blockers> {
  let lacksApi = false;
  return async ({ repository, number, isClosed, openBlockers }) => {
    if (isClosed || openBlockers === 0 || (openBlockers === undefined && lacksApi)) return NONE;
    const asked = { repository, number, access: await accessTo(repository, options), lang: options.lang };
    const reply = await send({ ...asked, path: `/issues/${number}/dependencies/blocked_by?per_page=100` }, options);
    const listed = listSchema.safeParse(reply.data).data ?? [];
    if (listed.length === 0 && openBlockers !== undefined) return { count: openBlockers, names: [] };
    const refusal = reply.status >= 300 && refusalOf(reply, asked);
    // An outage says nothing of what blocks the issue.
    if (refusal && ((reply.status >= 500 && reply.status !== 501) || refusal.code === "github-rate-limit"))
      throw refusal;
    lacksApi ||= reply.status === 404;
    const names = listed
      .filter(({ state }) => state === "open")
      .map((blocker) => {
        const home = labelOf({ repository: parseIssueRef(blocker.html_url)?.repository ?? repository });
        return `${home === labelOf({ repository }) ? "" : home}#${blocker.number}`;
      });
    return { count: names.length, names };
  };
}
