import { type Decision, gatherDecisions } from "../../core/questions/inquiry.ts";
import type { Context } from "../../engine/context.ts";
import type { QualifyOptions } from "./options.ts";
import { withHolds } from "./source/holds.ts";
import { loadIssue, whichIssue } from "./source/source.ts";
import type { IssueReport } from "./verdict.ts";
import { qualifyIssue } from "./verdict.ts";
import { codeInTree, findWorkingTree } from "./working-tree.ts";

const MOST_PROMPTS = 4;

export interface QualifyResult extends IssueReport {
  /** The issue as it was named. */
  ref: string;
  /** Its path from the repository's root. Null for GitHub, standard input and files elsewhere. */
  path: string | null;
  /** They change neither the issue nor the verdict. */
  answers: Decision[];
}

/** `beforeAsking` shows a person the findings, and so allows a dialogue about them. */
export async function qualify(
  options: QualifyOptions,
  context: Context,
  beforeAsking?: (report: IssueReport) => void,
): Promise<QualifyResult> {
  const { cwd, lang, ask } = context;
  const ref = await whichIssue(options.issue, "qualify", context);
  const tree = findWorkingTree(cwd);
  const loaded = await loadIssue(ref, tree?.root, context);
  const { issue, foreign } = loaded;
  const code = { ...codeInTree(foreign ? undefined : tree), foreign };
  const hasJudge = (options.judge ?? options.judgeCmd) !== undefined;
  const judgement = hasJudge ? await (await import("./ask-judge.ts")).askJudge(loaded, options, context) : undefined;
  const { report: onText, inquiries } = qualifyIssue(issue, lang, code, judgement);
  const report = withHolds(onText, loaded.holds);
  beforeAsking?.(report);
  const answers = ask ? await gatherDecisions(inquiries, ask, beforeAsking ? MOST_PROMPTS : 0) : [];
  return { ...report, ref, path: loaded.path ?? null, answers };
}
