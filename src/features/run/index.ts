// What other features use of this one.
export { mergedPartOf } from "./check/base.ts";
export { unsetArmed } from "./conversation/arming.ts";
export { begin, driveToEnd } from "./drive-to-end.ts";
export { type DryRun, dryRunOf, renderDryRun } from "./dry-run.ts";
export { warnOfKept } from "./kept-work-trees.ts";
export { mergeStatesHere } from "./merges-here.ts";
export { notify } from "./notify.ts";
export { type ContractOptions, contractOptions, type RunOptions } from "./options.ts";
export { examinerFor, judgeFor, workerFor } from "./prepare/agents.ts";
export {
  asGates,
  checksOf,
  freezeContract,
  gated,
  redactedWork,
  setupFrom,
  type Work,
  workFromGoal,
  workFromIssue,
} from "./prepare/contract-input.ts";
export { requestFromIssue } from "./prepare/from-issue.ts";
export { workOfUnit } from "./prepare/from-plan.ts";
export { requestFromSpec } from "./prepare/from-spec.ts";
export { openInput, type WithIssueAtHand } from "./prepare/input.ts";
export { type PreparedRun, prepareRun } from "./prepare/prepare.ts";
export { statusFileOf } from "./prepare/statuses.ts";
export { type ProposedResult, withPullRequest } from "./pull-request/open.ts";
export { announce, findTarget, type PullRequestTarget } from "./pull-request/target.ts";
export { exitCodeOfRun, runOutcome, runOutput, showResult } from "./result.ts";
export { goOn } from "./resume.ts";
export { run } from "./run.ts";
export { runMessages } from "./words/input.ts";
