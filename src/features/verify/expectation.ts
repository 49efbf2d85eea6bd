import type { Settings } from "../../commands/settings/schema.ts";
import { settingsAt } from "../../commands/settings/settings.ts";
import { isCommand } from "../../core/contract/command.ts";
import type { Contract, Gate } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { type Finding, placeOf } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { applySplices } from "../../core/markdown/splice.ts";
import { type Context, warn } from "../../engine/context.ts";
import { redactorFor } from "../../proof/redactor.ts";
import { verifyMessages } from "../../proof/words/verify.ts";
import { pathFrom } from "../../system/files.ts";
import { tryGit } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { findGates } from "../found-gates/index.ts";
import { beforeTicks, type Plan, planFaults } from "../plans/index.ts";
import type { Issue, LoadedIssue } from "../qualify/index.ts";
import {
  applyRules,
  draftMessages,
  isAboutCriteria,
  parseIssue,
  planTextOf,
  qualifyAt,
  splicesFor,
  writtenCriterion,
} from "../qualify/index.ts";
import type { ContractOptions } from "../run/index.ts";
import {
  asGates,
  checksOf,
  openInput,
  redactedWork,
  requestFromSpec,
  setupFrom,
  statusFileOf,
  type Work,
  workFromIssue,
  workOfUnit,
} from "../run/index.ts";

interface Expecting {
  options: ContractOptions;
  /** The settings of the base commit, which the work cannot have changed. */
  settings: Settings;
  /** The set-up that comes with the base's own gates. */
  foundSetup: string[] | undefined;
  repository: Repository;
  context: Context;
}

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
function withDraftOf(contract: Contract, { issue, source }: LoadedIssue, blockers: Finding[], lang: Locale): Issue {
  const proven = parseIssue({ ...source, title: issue.title ?? "", text: contract.issue?.text ?? "" }, lang);
  const plan = issue.plan && blockers.every(isAboutCriteria) ? undefined : planTextOf(proven);
  const splices = splicesFor(issue, { plan, criteria: proven.criteria.map(writtenCriterion) });
  return parseIssue({ ...source, text: applySplices(source.text, splices) }, lang);
}

/** What the issue asks for. Where it names no gate, the flags or the base's settings do. */
async function workOfIssue(
  contract: Contract,
  loaded: LoadedIssue,
  { options, settings, repository, context }: Expecting,
): Promise<Work> {
  const { lang } = context;
  const { report } = await qualifyAt(loaded.issue, { ...repository, folder: contract.folder }, contract.base);
  const isSameText = essence(contract.issue?.text ?? "") === essence(loaded.issue.body);
  const issue = isSameText ? loaded.issue : withDraftOf(contract, loaded, report.blockers, lang);
  const { isPlanUsable } = applyRules(issue, lang, { folder: contract.folder, files: undefined });
  const work = workFromIssue({ ...loaded, issue }, isPlanUsable);
  // A drafted gate is nobody's word: only the issue's own counts.
  const own = loaded.issue.plan?.testCommand?.value ?? "";
  const named = isPlanUsable && isCommand(own) ? [own] : checksOf(loaded);
  const commands = options.gate ?? (named.length > 0 ? named : (settings.gate ?? []));
  if (commands.length === 0) warn(context, { rule: "expect", ...verifyMessages[lang].issueNamesNoGate });
  if (essence(issue.body) !== essence(loaded.issue.body) && essence(issue.body) === essence(contract.issue?.text ?? ""))
    warn(context, { rule: "expect", ...draftMessages[lang].expectDrafted });
  const gates = [...asGates(commands), ...work.gates.filter(({ kind }) => kind === "human")];
  const statusFile = await statusFileOf(loaded.planned?.unit, repository);
  return { ...work, gates, task: loaded.planned && contract.task && { ...contract.task, statusFile } };
}

/**
 * The parts in which a contract is not the one that was asked for. It may be stricter. Whatever makes it easier has to
 * come from the base's settings, or be given again by whoever verifies.
 */
function departures(
  contract: Contract,
  asked: Work,
  { options, settings, foundSetup, repository }: Expecting,
): string[] {
  const work = redactedWork(asked, redactorFor(repository, contract));
  const same = (a: unknown, b: unknown): boolean => digestOf([a]) === digestOf([b]);
  const has = (gate: Gate): boolean => contract.gates.some((own) => same(own, gate));
  const runnable = work.gates.filter(({ kind }) => kind !== "human");
  const scope = options.scope ?? work.scope;
  const excused = [...(options.knownFailure ?? []), ...(settings.knownFailures ?? [])];
  // Outside `auto`, a task's gate shows all of its criteria. Only a command that was written for them may.
  const takesGateForEvidence =
    contract.task !== undefined &&
    (work.mode === "auto" || !work.task) &&
    work.criteria.length > 0 &&
    ["fix", "new-tests"].includes(contract.mode);
  const agrees: Record<string, boolean> = {
    title: contract.title === work.title,
    goal: contract.goal === work.goal,
    text: essence(contract.issue?.text ?? "") === essence(work.issue?.text ?? ""),
    criteria: same(contract.criteria.map(essence), work.criteria.map(essence)),
    rubric: same(contract.rubric, work.rubric),
    tests: same(contract.tests, work.tests),
    "manual checks": work.gates.filter(({ kind }) => kind === "human").every(has),
    "--gate": runnable.every(has) && (runnable.length === 0 || same(contract.gates[0], runnable[0])),
    "--new-tests": work.mode !== "new-tests" || contract.mode === "new-tests" || options.refactor === true,
    "--scope":
      scope.length === 0 || (contract.scope.length > 0 && contract.scope.every((entry) => scope.includes(entry))),
    "--known-failure": contract.knownFailures.every((name) => excused.includes(name)),
    "--setup": contract.setup === null || same(contract.setup, setupFrom(options, settings) ?? foundSetup),
    "--refactor": contract.mode !== "refactor" || work.mode === "refactor" || options.refactor === true,
    mode: (contract.mode === "gate-only") === (work.mode === "gate-only") && !takesGateForEvidence,
    "status file": !contract.task?.statusFile || contract.task.statusFile === work.task?.statusFile,
  };
  return Object.keys(agrees).filter((part) => !agrees[part]);
}

/** Every task that the plan has open must be there too. */
async function departuresFromPlan(plan: Plan, contracts: readonly Contract[], expecting: Expecting): Promise<string[]> {
  const { options, settings, repository, context } = expecting;
  const ids = contracts.map(({ task }) => task?.id);
  const tasks = plan.units.map(({ task }) => task);
  const absent = tasks.filter(({ id, isOpen }) => isOpen && !ids.includes(id));
  const statusFile = await statusFileOf(
    plan.units.find(({ marks }) => marks),
    repository,
  );
  const changed = contracts.flatMap((contract) => {
    const unit = plan.units.find(({ task }) => task.id === contract.task?.id);
    if (!unit) return [oneLine(contract.title)];
    const place = { since: contract.task?.since ?? "", statusFile };
    const work = workOfUnit(unit, plan, place, { ...options, standIn: settings.gate }, context.lang);
    if (work.gates.length === 0) warn(context, { rule: "expect", ...verifyMessages[context.lang].issueNamesNoGate });
    return departures(contract, work, expecting).map((part) => `${oneLine(unit.task.subject, 60)}: ${part}`);
  });
  // A task that is not read, or is read in two ways, cannot be compared.
  const proven = tasks.filter(({ id }) => ids.includes(id));
  const unread = planFaults({ unplaced: plan.faults ?? [] }, proven, context.lang).map(
    (fault) => `${placeOf(fault)} (${fault.rule})`,
  );
  return [...changed, ...absent.map(({ subject }) => oneLine(subject, 60)), ...unread];
}

/** The plan without the marks that the work has brought. */
async function asOnBase(plan: Plan, { base, task }: Contract, repository: Repository): Promise<Plan> {
  const path = pathFrom(repository.root, plan.main.path);
  const { ok, stdout } = await tryGit(repository, ["cat-file", "blob", `${task?.since ?? base}:${path}`]);
  return ok ? beforeTicks(plan, stdout, repository.lang) : plan;
}

/** Are these the contracts that an issue, a loop spec or a task plan gives? They are the chain of one proof. */
export async function departuresFrom(
  given: string,
  contracts: readonly [Contract, ...Contract[]],
  options: ContractOptions,
  repository: Repository,
  context: Context,
): Promise<Finding[]> {
  const [first] = contracts;
  const found = first.setup?.length ? await findGates({ ...repository, folder: first.folder }, first.base) : undefined;
  const expecting = {
    options,
    settings: await settingsAt(repository, first.base),
    foundSetup: found?.setup,
    repository,
    context,
  };
  const open = (name: string): ReturnType<typeof openInput> =>
    openInput(name, repository.root, context, (plan) => asOnBase(plan, first, repository));
  const named = await open(given);
  // A proof is of one issue of a queue.
  const isOfQueue = named.kind === "plan" && named.plan.kind === "queue" && first.task;
  const input = isOfQueue ? await open(`${given}#${first.task?.id}`) : named;
  // A spec and a plan always run at the root. An issue runs where the user stood.
  const elsewhere: Finding[] = [];
  if (input.kind === "issue" && first.folder !== repository.folder) {
    const advice = { rule: "other-folder", ...verifyMessages[context.lang].otherFolder(oneLine(`./${first.folder}`)) };
    // The same command may check far less in a folder of the author's choosing. At the root it is the project's own.
    if (first.folder === "") warn(context, advice);
    else elsewhere.push({ ...advice, severity: "review" });
  }
  const from = (asked: Work): string[] => contracts.flatMap((contract) => departures(contract, asked, expecting));
  const parts =
    input.kind === "plan"
      ? await departuresFromPlan(input.plan, contracts, expecting)
      : input.kind === "spec"
        ? from(requestFromSpec(input.document, options, { ...context, onProgress: undefined }).parts[0].work)
        : from(await workOfIssue(first, input.loaded, expecting));
  if (input.kind !== "issue" && contracts.some(({ folder }) => folder !== "")) parts.push("folder");
  const advice = verifyMessages[context.lang].notThisIssue([...new Set(parts)].join(", "));
  return parts.length === 0 ? elsewhere : [{ rule: "not-this-issue", severity: "violation", file: given, ...advice }];
}
