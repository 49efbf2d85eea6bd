// What other features use of this one.
export { applyRules } from "./apply-rules.ts";
export type { Draft, DraftRequest } from "./draft/drafting.ts";
export { obtainDraft } from "./draft/obtain-draft.ts";
export { changedCriteria, droppedPlanLines, planTextOf, splicesFor, writtenCriterion } from "./draft/splice.ts";
export { readCriterion } from "./issue/criterion.ts";
export { type Issue, parseIssue } from "./issue/issue.ts";
export { Plan } from "./issue/plan.ts";
export { qualification, runnable } from "./options.ts";
export { asTask } from "./plan-verdict.ts";
export { blockersOf, qualifyAt, warningsOf } from "./readiness.ts";
export { hasSettingsGate, isRunnable } from "./runnable.ts";
export { renderDraft } from "./show/draft.ts";
export { githubRemotes, issueOpener } from "./source/github.ts";
export { withHolds } from "./source/holds.ts";
export { awaitedBy, openUnitsOf, type Planned } from "./source/planned.ts";
export {
  type Document,
  documentOf,
  headerOf,
  type LoadedIssue,
  type OpenedIssue,
  ownIssue,
  parsed,
} from "./source/source.ts";
export { issueIn, type NamedWork, oneIssueOf, openWork, workIn } from "./source/work.ts";
export { isAboutCriteria, type Qualified, verdictOf } from "./verdict.ts";
export { draftMessages } from "./words/draft.ts";
export { type IssueVerdict, qualifyMessages } from "./words/verdict.ts";
export { codeInTree, findWorkingTree, type WorkingTree } from "./working-tree.ts";
