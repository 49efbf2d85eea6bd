import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { type Failure, failureOf } from "../../engine/failure.ts";
import {
  codeInTree,
  findWorkingTree,
  parseIssue,
  type Verdict,
  verdictOf,
  type WorkingTree,
  withHolds,
} from "../qualify/index.ts";
import { type CommonBlocker, commonBlockers } from "./blockers.ts";
import type { SourceOptions } from "./options.ts";
import { type Priority, priorityOf } from "./priority.ts";
import { gatherSources, type Source } from "./sources.ts";

export interface CheckedIssue {
  ref: string;
  verdict: Verdict | "unreadable";
  title: string | null;
  priority: Priority | null;
  blockers: Finding[];
  /** Why it is unreadable. */
  error?: Failure;
}

export interface BacklogCheck {
  issues: CheckedIssue[];
  commonBlockers: CommonBlocker[];
}

async function checked({ ref, open }: Source, tree: WorkingTree | undefined, lang: Locale): Promise<CheckedIssue> {
  try {
    const { source, foreign, holds } = await open();
    const issue = parseIssue(source, lang);
    const onText = verdictOf(issue, lang, codeInTree(foreign ? undefined : tree));
    const { verdict, blockers } = withHolds(onText, holds);
    return { ref, verdict, title: issue.title ?? null, priority: priorityOf(issue.labels), blockers };
  } catch (error) {
    return { ref, verdict: "unreadable", title: null, priority: null, blockers: [], error: failureOf(error, lang) };
  }
}

/** Gives each issue the verdict that `qualify` would. */
export async function backlogCheck(options: SourceOptions, context: Context): Promise<BacklogCheck> {
  const tree = findWorkingTree(context.cwd);
  const issues: CheckedIssue[] = [];
  for (const source of await gatherSources(options, "check", tree?.root, context))
    issues.push(await checked(source, tree, context.lang));
  return { issues, commonBlockers: commonBlockers(issues) };
}
