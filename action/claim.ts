// What a pull request claims: its proof, and the issue that it is for. Both are its author's words.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Claims, criterionId } from "../src/core/contract/claims.ts";
import type { Contract } from "../src/core/contract/contract.ts";
import { isInside } from "../src/core/contract/paths.ts";
import { KnownError } from "../src/core/findings/errors.ts";
import type { Finding } from "../src/core/findings/finding.ts";
import { oneLine } from "../src/core/findings/text.ts";
import type { Advice } from "../src/core/locale.ts";
import { writtenCriterion } from "../src/features/qualify/draft/splice.ts";
import { parseIssue } from "../src/features/qualify/issue/issue.ts";
import { fetchIssue } from "../src/github/issues.ts";
import { placementAt, placementNamedIn, proofsOfSameChange } from "../src/proof/placement.ts";
import { parseProof } from "../src/proof/proof-file.ts";
import { proofRefspec, type StoredProof, storedProofs } from "../src/proof/proof-store.ts";
import { askGit, git, tryGit } from "../src/system/git/git.ts";
import type { Repository } from "../src/system/git/repository.ts";
import type { PullRequest } from "./event.ts";
import { words } from "./messages.ts";
import { inOurFolder, lang, variable } from "./runner.ts";

const MOST_COMMITS = 250;
const FETCH_TIMEOUT_MS = 120_000;
/** GitHub's closing keywords, before `#7`, `owner/name#7` or an issue's address. */
const CLOSES =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:https?:\/\/[\w.:-]+\/)?([\w.-]+\/[\w.-]+)?(?:#|\/issues\/)(\d{1,9})\b/gi;

export interface Claim {
  /** The proof's ref, and the flags of `verify`. Null where there is no proof to verify. */
  verify: { ref: string; flags: string[]; folder: string } | null;
  /** What `check` is given where no proof answers for the issue that the pull request closes. */
  criteria: string[];
  notes: Finding[];
}

const note = (advice: Advice): Finding => ({ rule: "proof", severity: "note", ...advice });

/** Gives git's complaint, if any. The token is in this one command's environment, and only for this server. */
async function fetchProofs(repository: Repository, { head }: PullRequest, refspecs: string[]): Promise<string | null> {
  const [server, token] = [variable("GITHUB_SERVER_URL"), variable("DONEWHEN_TOKEN")];
  const source = `${server}/${head.repo?.full_name ?? variable("GITHUB_REPOSITORY")}`;
  const refs = refspecs.map((refspec) => `+${refspec}`);
  const env = {
    GIT_CONFIG_COUNT: token ? "1" : "0",
    GIT_CONFIG_KEY_0: `http.${server}/.extraheader`,
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`,
  };
  const args = [
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--",
    source,
    ...refs,
  ];
  const { ok, stderr } = await tryGit(repository, args, { env, timeoutMs: FETCH_TIMEOUT_MS });
  return ok ? null : oneLine(stderr);
}

function issuesClosedBy(body: string): number[] {
  const own = variable("GITHUB_REPOSITORY").toLowerCase();
  // Templates keep an example in a comment, which GitHub does not act on either.
  return [...body.replace(/<!--[\s\S]*?(?:-->|$)/g, "").matchAll(CLOSES)]
    .filter(([, repository = own]) => repository.toLowerCase() === own)
    .map(([, , number]) => Number(number));
}

type IssueText = Pick<Awaited<ReturnType<typeof fetchIssue>>, "title" | "labels" | "body">;

function issueNumbered(number: number): Promise<IssueText> {
  const [owner = "", name = ""] = variable("GITHUB_REPOSITORY").split("/");
  const env = { ...process.env, GH_TOKEN: variable("DONEWHEN_TOKEN") };
  const { host } = new URL(variable("GITHUB_SERVER_URL"));
  return fetchIssue({ host, owner, name }, number, { env, lang });
}

/** As a file, so that `verify` and `check` need no token. */
function savedIssue(number: number, { title, labels, body }: IssueText): string {
  const path = inOurFolder(`issue-${number}.md`);
  writeFileSync(path, `---\ntitle: ${JSON.stringify(title)}\nlabels: ${JSON.stringify(labels)}\n---\n${body}`);
  return path;
}

/**
 * The arguments that hold a check to an issue's criteria. Its Plan is left out, since the author never agreed to it.
 * Claims are only claims, so any proof of the commit may lend its own.
 */
async function criteriaArguments(number: number, claims: Claims | undefined): Promise<string[]> {
  const issue = await issueNumbered(number);
  const { criteria } = parseIssue({ name: `#${number}`, title: issue.title, text: issue.body }, lang);
  if (criteria.length === 0) return [];
  const items = criteria.map((one) => `- ${writtenCriterion(one).replaceAll("\n", "\n  ")}\n`);
  const path = savedIssue(number, { ...issue, body: `## Acceptance Criteria\n\n${items.join("")}` });
  const fitting = criteria.map((_, index) => [criterionId(index), claims?.[criterionId(index)]]);
  writeFileSync(inOurFolder("evidence.json"), JSON.stringify(Object.fromEntries(fitting)));
  return [path, `--evidence=${inOurFolder("evidence.json")}`];
}

/** With no proof to verify, the criteria of the issue that it closes still need evidence. */
async function withoutProof({ body }: PullRequest, notes: Finding[], claims?: Claims): Promise<Claim> {
  const [number] = issuesClosedBy(body ?? "");
  try {
    return { verify: null, criteria: number === undefined ? [] : await criteriaArguments(number, claims), notes };
  } catch (error) {
    if (!(error instanceof KnownError)) throw error;
    const unread: Finding = { rule: "issue", severity: "review", ...words.issueUnread(`#${number}`, error.message) };
    return { verify: null, criteria: [], notes: [...notes, unread] };
  }
}

/** A file counts only as the merge base has it, which is where `verify` is started. */
async function expectedIssue(
  repository: Repository,
  { issue }: Contract,
  body: string,
  mergeBase: string,
): Promise<string | undefined> {
  const closed = issuesClosedBy(body);
  const number = closed.find((one) => one === issue?.number) ?? closed[0] ?? issue?.number;
  if (number !== undefined) return savedIssue(number, await issueNumbered(number));
  if (!issue || !isInside(issue.name)) return undefined;
  const kind = await askGit(repository, ["cat-file", "-t", `${mergeBase}:${issue.name}`]);
  return kind === "blob" ? join(repository.root, issue.name) : undefined;
}

/** The proof of a reworded commit is kept under the id that it had, so only then are all proofs fetched. */
async function findProof(
  repository: Repository,
  pull: PullRequest,
  mergeBase: string,
): Promise<{ stored: StoredProof | undefined; complaint: string | null }> {
  const { sha } = pull.head;
  const range = ["--first-parent", `--max-count=${MOST_COMMITS}`, `${mergeBase}..${sha}`];
  const commits = new Set([sha, ...(await git(repository, ["rev-list", ...range])).split("\n").filter(Boolean)]);
  const complaint = await fetchProofs(
    repository,
    pull,
    [...commits].map((commit) => proofRefspec(commit)),
  );
  const [own] = await storedProofs(repository, sha);
  if (own || complaint !== null) return { stored: own, complaint };
  const later = await fetchProofs(repository, pull, [proofRefspec()]);
  return { stored: (await proofsOfSameChange(repository, sha))[0], complaint: later };
}

export async function claimOf(repository: Repository, pull: PullRequest, mergeBase: string): Promise<Claim> {
  const { sha } = pull.head;
  const { stored, complaint } = await findProof(repository, pull, mergeBase);
  if (!stored) return withoutProof(pull, complaint === null ? [] : [note(words.notFetched(complaint))]);
  const { ref, text } = stored;
  const proof = parseProof(text, ref, lang);
  const { contract, claims } = proof;
  // From any other commit it proves another change, under settings that the author may have written.
  const start = ((await placementAt(repository, proof, sha)) ?? placementNamedIn(proof)).since;
  if (start !== mergeBase) return withoutProof(pull, [note(words.otherBase(start, mergeBase))], claims);
  const expected = await expectedIssue(repository, contract, pull.body ?? "", mergeBase);
  // `check` holds the work to the gates at the root, so the proof may be repeated where its author stood.
  const { folder } = contract;
  if (expected === undefined) return { verify: { ref, flags: [], folder }, criteria: [], notes: [note(words.noIssue)] };
  // A refactor is always held for review, so allowing one excuses nothing.
  const flags = [`--expect=${expected}`, ...(contract.mode === "refactor" ? ["--refactor"] : [])];
  return { verify: { ref, flags, folder }, criteria: [], notes: [] };
}
