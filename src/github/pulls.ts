import * as z from "zod";
import { EnvironmentError } from "../core/findings/errors.ts";
import { type GithubCall, type GithubOptions, send } from "./issues.ts";
import { labelOf, quoted, refusalOf } from "./reply.ts";
import { githubMessages } from "./words.ts";

/** A branch at a commit, in the repository or in a fork of it that `owner` has. */
export interface Head extends Pick<GithubCall, "repository" | "access"> {
  owner: string;
  branch: string;
  commit: string;
}

const pullSchema = z.object({
  html_url: z.string(),
  state: z.string().default("open"),
  head: z.object({ ref: z.string(), sha: z.string() }).partial().catch({}),
});
const faultsSchema = z.object({
  errors: z.array(
    z.union([z.string(), z.object({ message: z.string(), field: z.string(), code: z.string() }).partial()]),
  ),
});

/** The address of the branch's pull request. A closed one counts if it was for this very commit. */
export async function findPull(head: Head, options: GithubOptions): Promise<string | undefined> {
  const query = new URLSearchParams({ head: `${head.owner}:${head.branch}`, state: "all", per_page: "100" });
  // A refusal is left for the request that opens one to explain. GitHub itself allows no second open one.
  const { data } = await send({ ...head, path: `/pulls?${query}` }, options);
  const pulls = z.array(pullSchema).safeParse(data).data ?? [];
  return pulls.find(
    ({ state, head: { ref = head.branch, sha } }) => ref === head.branch && (state === "open" || sha === head.commit),
  )?.html_url;
}

/** Returns its address, or that of the one that somebody opened just before. */
export async function openDraftPull(
  head: Head,
  pull: { title: string; body: string; base: string },
  options: GithubOptions,
): Promise<string> {
  const { repository, access, owner, branch } = head;
  const words = githubMessages[options.lang];
  const body = { ...pull, head: owner === repository.owner ? branch : `${owner}:${branch}`, draft: true };
  const reply = await send({ repository, access, path: "/pulls", body }, options);
  if (reply.status < 300) {
    const opened = pullSchema.safeParse(reply.data).data;
    if (!opened) throw new EnvironmentError("github-bad-reply", words.badReply(access.baseUrl));
    return opened.html_url;
  }
  const faults = (faultsSchema.safeParse(reply.data).data?.errors ?? []).map((fault) =>
    typeof fault === "string" ? fault : (fault.message ?? `${fault.field}: ${fault.code}`),
  );
  const said = quoted(faults.join("; ") || (reply.data as { message?: unknown } | null)?.message, access);
  if (reply.status === 422) {
    const existing = /already exists/i.test(said) && (await findPull(head, options));
    if (existing) return existing;
    throw new EnvironmentError("pull-request-refused", words.pullRefused(said));
  }
  const refusal = refusalOf(reply, { repository, access, lang: options.lang });
  throw refusal.code === "github-forbidden"
    ? new EnvironmentError(refusal.code, words.mayNotPropose(labelOf(head), said))
    : refusal;
}
