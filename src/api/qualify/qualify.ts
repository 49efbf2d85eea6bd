import type { Report } from "../../qualify/verdict.ts";
import { qualifyIssue } from "../../qualify/verdict.ts";
import { type Decision, gatherDecisions } from "../../questions/inquiry.ts";
import type { Context } from "../context.ts";
import { withHolds } from "../issue/holds.ts";
import { loadIssue, whichIssue } from "../issue/source.ts";
import type { JudgeOptions } from "./judge.ts";
import { codeInTree, findWorkingTree } from "./working-tree.ts";

const MOST_PROMPTS = 4;

export interface QualifyOptions extends JudgeOptions {
  /** A file, `-`, or a GitHub issue's number or URL. */
  issue?: string;
  /** Shows the verdict to a person, who is then asked its questions. Without it, only answers given ahead count. */
  beforeAsking?(report: Report): void;
}

export interface QualifyResult extends Report {
  /** The issue as it was named. */
  ref: string;
  /** Its path from the repository's root. Null for GitHub, standard input and files elsewhere. */
  path: string | null;
  /** They change neither the issue nor the verdict. */
  answers: Decision[];
}

export async function qualify(options: QualifyOptions, context: Context): Promise<QualifyResult> {
  const { cwd, lang, ask } = context;
  const ref = await whichIssue(options.issue, "qualify", context);
  const tree = findWorkingTree(cwd);
  const loaded = await loadIssue(ref, tree?.root, context);
  const { issue, foreign } = loaded;
  const code = { ...codeInTree(issue, foreign ? undefined : tree), foreign };
  const hasJudge = (options.judge ?? options.judgeCmd) !== undefined;
  const judgement = hasJudge ? await (await import("./judge.ts")).askJudge(loaded, options, context) : undefined;
  const { report: onText, inquiries } = qualifyIssue(issue, lang, code, judgement);
  const report = withHolds(onText, loaded.holds);
  options.beforeAsking?.(report);
  const answers = ask ? await gatherDecisions(inquiries, ask, options.beforeAsking ? MOST_PROMPTS : 0) : [];
  return { ...report, ref, path: loaded.path ?? null, answers };
}
