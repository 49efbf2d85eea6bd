import { type Decision, gatherDecisions } from "../../core/questions/inquiry.ts";
import type { Context } from "../../engine/context.ts";
import type { QualifyOptions } from "./options.ts";
import { asTask, doneFinding, qualifyPlan } from "./plan-verdict.ts";
import { hasSettingsGate, isRunnable } from "./runnable.ts";
import { withHolds } from "./source/holds.ts";
import { parsed, whichIssue } from "./source/source.ts";
import { openWork } from "./source/work.ts";
import type { IssueReport } from "./verdict.ts";
import { qualifyIssue, verdictOf } from "./verdict.ts";
import { codeInTree, findWorkingTree } from "./working-tree.ts";

const MOST_PROMPTS = 4;

export interface QualifyResult extends IssueReport {
  /** Whether `run` would start it with this repository's settings. */
  runnable: boolean;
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
  beforeAsking?: (report: IssueReport & { runnable: boolean }) => void,
): Promise<QualifyResult> {
  const { cwd, lang, ask } = context;
  const ref = await whichIssue(options.issue, "qualify", context);
  const tree = findWorkingTree(cwd);
  const work = await openWork(ref, tree?.root, context);
  if ("plan" in work) {
    const report = qualifyPlan(work.plan, await hasSettingsGate(tree?.root, lang), lang);
    beforeAsking?.(report);
    return { ...report, ref, path: null, answers: [] };
  }
  const loaded = parsed(work.opened, lang);
  const { issue, foreign, planned } = loaded;
  const code = { ...codeInTree(foreign ? undefined : tree), foreign };
  const hasJudge = (options.judge ?? options.judgeCmd) !== undefined;
  const judgement = hasJudge ? await (await import("./ask-judge.ts")).askJudge(loaded, options, context) : undefined;
  const { report: onText, inquiries } = qualifyIssue(issue, lang, code, judgement);
  const judged = withHolds(
    asTask(onText, planned),
    planned && !planned.unit ? [doneFinding(issue.name, lang)] : loaded.holds,
  );
  // A judge's objections stop no run.
  const { blockers } = judgement ? verdictOf(issue, lang, code) : onText;
  const hasGate = !issue.plan && (await hasSettingsGate(tree?.root, lang));
  const report = { ...judged, runnable: isRunnable(loaded, blockers, hasGate) };
  beforeAsking?.(report);
  const answers =
    ask && report.questions.length > 0 ? await gatherDecisions(inquiries, ask, beforeAsking ? MOST_PROMPTS : 0) : [];
  return { ...report, ref, path: loaded.path ?? null, answers };
}
