import * as z from "zod";
import { EnvironmentError } from "../core/findings/errors.ts";
import { accessTo } from "./access.ts";
import type { GithubRepository } from "./address.ts";
import { type GithubOptions, get } from "./issues.ts";
import { githubMessages } from "./words.ts";

export interface GithubComment {
  author: string;
  authorAssociation: string;
  body: string;
}

const PER_PAGE = 100;
/** GitHub closes a thread at 2,500 comments. */
const MOST_PAGES = 30;

const pageSchema = z.array(
  z.object({
    body: z.string().nullish(),
    user: z.object({ login: z.string() }).nullish(),
    author_association: z.string().default("NONE"),
  }),
);

/** Oldest first. The `Link` header only says whether there is more: the token never follows its address. */
export async function fetchComments(
  repository: GithubRepository,
  number: number,
  options: GithubOptions,
): Promise<GithubComment[]> {
  const asked = { repository, number, access: await accessTo(repository, options), lang: options.lang };
  const comments: GithubComment[] = [];
  for (let page = 1; page <= MOST_PAGES; page += 1) {
    const { data, headers } = await get(asked, `/comments?per_page=${PER_PAGE}&page=${page}`, options);
    const found = pageSchema.safeParse(data).data;
    if (!found)
      throw new EnvironmentError("github-bad-reply", githubMessages[options.lang].badReply(asked.access.baseUrl));
    for (const { body, user, author_association: authorAssociation } of found)
      comments.push({ author: user?.login ?? "ghost", authorAssociation, body: body ?? "" });
    if (!/rel="next"/.test(String(headers.link))) break;
  }
  return comments;
}
