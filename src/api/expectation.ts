import { isCommand } from "../contract/command.ts";
import type { Contract } from "../contract/contract.ts";
import { digestOf } from "../contract/digest.ts";
import type { Finding } from "../findings/finding.ts";
import { applySplices } from "../markdown/splice.ts";
import { draftMessages } from "../messages/draft.ts";
import type { Language } from "../messages/language.ts";
import { verifyMessages } from "../messages/verify.ts";
import { redactorFor } from "../proof/bench/workshop.ts";
import { applyRules } from "../qualify/apply-rules.ts";
import { planTextOf, splicesFor, writtenCriterion } from "../qualify/draft/splice.ts";
import type { Issue } from "../qualify/issue.ts";
import { parseIssue } from "../qualify/issue.ts";
import { isAboutCriteria } from "../qualify/verdict.ts";
import type { Repository } from "../system/git/repository.ts";
import { type Context, warn } from "./context.ts";
import { type ContractOptions, redactedWork, setupFrom, workFromIssue } from "./contract-input.ts";
import type { LoadedIssue } from "./issue-source.ts";
import { loadOwnIssue } from "./own-issue.ts";
import { qualifyAt } from "./readiness.ts";
import { settingsAt } from "./settings.ts";

/** Ticking a box, or saving the file again, does not make it another issue. */
const essence = (text: string): string =>
  text
    .replace(/\[[xX]\]/g, "[ ]")
    .replace(/\s+/g, " ")
    .trim();

/**
 * The issue with the contract's draft spliced in again, as `run --plan` would have done it. So a draft can stand for
 * a Plan that is missing or blocked and for criteria that are vague, and for nothing else.
 */
function withDraftOf(contract: Contract, { issue, source }: LoadedIssue, blockers: Finding[], lang: Language): Issue {
  const proven = parseIssue({ ...source, title: issue.title ?? "", text: contract.issue?.text ?? "" }, lang);
  const plan = issue.plan && blockers.every(isAboutCriteria) ? undefined : planTextOf(proven);
  const splices = splicesFor(issue, { plan, criteria: proven.criteria.map(writtenCriterion) });
  return parseIssue({ ...source, text: applySplices(source.text, splices) }, lang);
}

/**
 * Is this the contract that the issue gives? It may be stricter. Whatever makes it easier has to come from the
 * base's settings, or be given again by whoever verifies.
 */
export async function departuresFromIssue(
  contract: Contract,
  given: string,
  options: ContractOptions,
  repository: Repository,
  context: Context,
): Promise<Finding[]> {
  const words = verifyMessages[context.lang];
  const loaded = await loadOwnIssue(given, repository.root, context);
  const { blockers } = (await qualifyAt(loaded.issue, { ...repository, folder: contract.folder }, contract.base))
    .report;
  const isSameText = essence(contract.issue?.text ?? "") === essence(loaded.issue.body);
  const issue = isSameText ? loaded.issue : withDraftOf(contract, loaded, blockers, context.lang);
  const isDrafted = essence(issue.body) !== essence(loaded.issue.body);
  const { isPlanUsable } = applyRules(issue, context.lang, { folder: contract.folder, files: undefined });
  const asked = workFromIssue({ ...loaded, issue }, isPlanUsable);
  const work = redactedWork(asked, redactorFor(repository, contract));
  const settings = await settingsAt(repository, contract.base);
  const same = (a: unknown, b: unknown): boolean => digestOf([a]) === digestOf([b]);
  const has = (gate: Contract["gates"][number]): boolean => contract.gates.some((own) => same(own, gate));
  // A drafted gate is nobody's word: only the issue's own counts.
  const own = loaded.issue.plan?.testCommand?.value ?? "";
  const planned = isPlanUsable && isCommand(own) ? [own] : [];
  const commands = options.gate ?? (planned.length > 0 ? planned : (settings.gate ?? []));
  if (commands.length === 0) warn(context, { rule: "expect", ...words.issueNamesNoGate });
  const scope = options.scope ?? work.scope;
  const excused = [...(options.knownFailure ?? []), ...(settings.knownFailures ?? [])];
  const agrees: Record<string, boolean> = {
    title: contract.title === work.title,
    goal: contract.goal === work.goal,
    text: essence(contract.issue?.text ?? "") === essence(work.issue?.text ?? ""),
    criteria: same(contract.criteria.map(essence), work.criteria.map(essence)),
    tests: same(contract.tests, work.tests),
    "manual checks": work.gates.filter(({ kind }) => kind === "human").every(has),
    "--gate":
      commands.every((command) => has({ kind: "command", command })) &&
      (commands.length === 0 || same(contract.gates[0], { kind: "command", command: commands[0] })),
    "--scope":
      scope.length === 0 || (contract.scope.length > 0 && contract.scope.every((entry) => scope.includes(entry))),
    "--known-failure": contract.knownFailures.every((name) => excused.includes(name)),
    "--setup": contract.setup === null || same(contract.setup, setupFrom(options, settings)),
    "--refactor": contract.mode !== "refactor" || options.refactor === true,
  };
  const departures = Object.keys(agrees).filter((part) => !agrees[part]);
  if (isDrafted && departures.length === 0)
    warn(context, { rule: "expect", ...draftMessages[context.lang].expectDrafted });
  return departures.length === 0
    ? []
    : [{ rule: "not-this-issue", severity: "violation", file: given, ...words.notThisIssue(departures.join(", ")) }];
}
