import { foldersUpFrom } from "../../core/contract/paths.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Repository } from "../../system/git/repository.ts";
import { listTree, readBlob } from "../../system/git/trees.ts";
import { type Present, pathsToLookUp } from "./code.ts";
import type { Issue } from "./issue/issue.ts";
import { type Qualified, qualifyIssue } from "./verdict.ts";
import { qualifyMessages } from "./words/verdict.ts";

/** The rules of `qualify`, with the files of a commit in place of the working tree. */
export async function qualifyAt(issue: Issue, repository: Repository, commit: string): Promise<Qualified> {
  const { folder, lang } = repository;
  const wanted = pathsToLookUp(issue.plan, folder);
  const entries = wanted.size > 0 ? await listTree(repository, commit) : undefined;
  const paths = new Set([...(entries?.keys() ?? [])].flatMap(foldersUpFrom));
  const files = new Map<string, Present>();
  for (const [path, needsText] of wanted) {
    const entry = entries?.get(path);
    const isRead = needsText && entry?.mode.startsWith("100");
    if (paths.has(path)) files.set(path, { text: entry && isRead ? await readBlob(repository, entry.oid) : undefined });
  }
  return qualifyIssue(issue, lang, { folder, files });
}

/** Why the issue cannot be run without a gate from elsewhere. */
export function blockersOf(issue: Issue, { report }: Qualified, { lang }: Repository): Finding[] {
  const noPlan: Finding = { rule: "no-plan", severity: "blocker", file: issue.name, ...qualifyMessages[lang].noPlan };
  return issue.plan ? report.blockers : [noPlan, ...report.blockers];
}

/** What a person should know before the yes. With a gate of their own, only the criteria are the issue's affair. */
export function warningsOf(issue: Issue, qualified: Qualified, hasOwnGate: boolean, { lang }: Repository): Finding[] {
  const { verdict, size, blockers, advice } = qualified.report;
  const onPlan = { severity: "advice", file: issue.name, line: issue.plan?.line } as const;
  if (hasOwnGate) {
    const unused =
      issue.plan && !qualified.isPlanUsable
        ? [{ rule: "plan-unused", ...onPlan, ...qualifyMessages[lang].planUnused }]
        : [];
    return [...blockers.filter(({ rule }) => rule === "ac-unverifiable"), ...unused];
  }
  const missing = advice.filter(({ rule }) => rule === "precondition-missing");
  if (verdict !== "needs-split" || !size) return missing;
  return [
    { rule: "needs-split", ...onPlan, ...qualifyMessages[lang].needsSplit(size.files, size.features) },
    ...missing,
  ];
}
