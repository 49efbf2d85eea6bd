import { basename } from "node:path";
import type { Gate, PassOrFailGate } from "../../../core/contract/contract.ts";
import { describeRequest } from "../../../core/contract/http.ts";
import { isInside, isTestFile } from "../../../core/contract/paths.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Context, warn } from "../../../engine/context.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { createRedactor } from "../../../system/redact.ts";
import { findGates } from "../../found-gates/index.ts";
import {
  hasOwnGate,
  inDependencyOrder,
  marksOf,
  type Plan,
  readBriefs,
  runBlockers,
  subagentPrompt,
  type Task,
  targetsOf,
  type Unit,
} from "../../plans/index.ts";
import type { ContractOptions } from "../options.ts";
import { runMessages } from "../words/input.ts";
import { asGates, flaggedGates, type Work } from "./contract-input.ts";
import type { Part, Request, Starting } from "./request.ts";
import { frozenStatuses, statusFileOf } from "./statuses.ts";

function machineGates({ mechanism, scope, evidenceWords }: Task): PassOrFailGate[] {
  if (mechanism.kind !== "command" && mechanism.kind !== "http") return [];
  const gate = {
    kind: mechanism.kind,
    command: mechanism.kind === "http" ? describeRequest(mechanism) : mechanism.command,
    ...(evidenceWords.length > 0 && { evidenceWords: evidenceWords.map((words) => [...words]) }),
  };
  const perTarget = targetsOf(scope).map((forTarget, at) => ({
    ...gate,
    forTarget,
    ...(scope.kind === "one-then-all" && at > 0 && { afterFirst: true as const }),
  }));
  return perTarget.length > 0 ? perTarget : [gate];
}

/** What `gate run` would ask a person to confirm. */
function humanGates({ mechanism, scope, criteria, subject, manual }: Task): Gate[] {
  const targets = targetsOf(scope).length > 0 ? ` (${targetsOf(scope).join(", ")})` : "";
  const checks = [
    ...(mechanism.kind === "inspect" ? [(mechanism.what || subject) + targets, ...criteria] : []),
    ...(mechanism.kind === "subagent" ? (criteria.length > 0 ? criteria : [subject]) : []),
    ...(scope.kind === "custom" ? [scope.text] : []),
    ...manual,
  ];
  return [...new Set(checks)].map((what) => ({ kind: "human", what }));
}

/** A gate or metric that a flag gives holds for every task, beside its own. `standIn` is for a task that then has none. */
export function workOfUnit(
  { task, request }: Unit,
  { main }: Plan,
  place: Omit<NonNullable<Work["task"]>, "id">,
  options: ContractOptions & { standIn: string[] | undefined },
  lang: Locale,
): Work {
  const { commands = [], metrics = [] } = flaggedGates(options, lang);
  const checks = task.checks.filter((check) => !options.gate?.includes(check));
  const named = [...machineGates(task), ...asGates(checks), ...commands, ...metrics];
  const runnable = named.length > 0 || hasOwnGate(task) ? named : asGates(options.standIn);
  const title = oneLine(task.subject || task.goal || task.id);
  const mode = (): Work["mode"] => {
    if (task.onlyVerifies || (task.userGate && task.files.length === 0)) return "gate-only";
    // Any other gate was not written for this task's criteria, and this mode is how the prover knows.
    if (task.mechanism.kind === "unusable") return "auto";
    return task.files.some(isTestFile) && runnable.some(({ kind }) => kind === "command") ? "new-tests" : "fix";
  };
  return {
    title,
    goal: task.goal ?? title,
    issue: { name: basename(main.path), text: request ?? main.text },
    criteria: task.criteria,
    tests: [],
    gates: [...runnable, ...humanGates(task)],
    scope: task.files,
    mode: mode(),
    task: { id: task.id, ...place },
  };
}

/** Read before the yes, so that what is shown is what is sent. */
function briefsOf(task: Task, repository: Repository): NonNullable<Part["task"]>["briefs"] {
  const redactor = createRedactor(repository.env);
  return [...readBriefs(task, repository).briefs].map(([target, brief], at) => ({
    target,
    afterFirst: task.scope.kind === "one-then-all" && at > 0,
    evidenceWords: task.evidenceWords.map((words) => [...words]),
    prompt: redactor.text(subagentPrompt(brief, task.criteria, target)),
  }));
}

function blockersOf(task: Task, hasStandIn: boolean, repository: Repository): Finding[] {
  const { lang } = repository;
  const outside = task.files
    .filter((path) => !isInside(path))
    .map(
      (path): Finding => ({
        rule: "path-outside",
        severity: "blocker",
        ...task.place,
        ...runMessages[lang].pathOutside(path),
      }),
    );
  const gaps = runBlockers(task, hasStandIn, lang);
  return [...(gaps.length > 0 ? gaps : readBriefs(task, repository).findings), ...outside].map((finding) => ({
    ...finding,
    message: `#${oneLine(`${task.id} ${task.subject}`, 60)}: ${finding.message}`,
  }));
}

/** The open units, in the order in which a run takes them. */
export function unitsInOrder({ units }: Plan, lang: Locale): Unit[] {
  const unitOf = new Map(units.map((unit) => [unit.task, unit]));
  return inDependencyOrder([...unitOf.keys()], lang).flatMap((task) => (task.isOpen && unitOf.get(task)) || []);
}

/** Each open unit is one contract. */
export async function requestFromPlan(
  given: string,
  plan: Plan,
  options: ContractOptions,
  { base, settings, findsGates }: Starting,
  repository: Repository,
  context: Context,
): Promise<Request> {
  const { lang } = context;
  const words = runMessages[lang];
  const { faults = [], format } = plan;
  const open = unitsInOrder(plan, lang);
  const tasks = open.map(({ task }) => task);
  const isNamed = (options.gate ?? options.metric ?? settings.gate) !== undefined;
  const proposed =
    findsGates && !isNamed && !tasks.some(hasOwnGate)
      ? await findGates({ ...repository, folder: "" }, base)
      : undefined;
  // A plan's paths start at the root, so its gates do too.
  const found = proposed?.gates.length && proposed.folder === "" ? proposed : undefined;
  const standIn = found?.gates.map(({ command }) => command) ?? settings.gate;
  const marked = open.find(({ marks }) => marks);
  const statusFile = await statusFileOf(marked, repository);
  const ids = tasks.map(({ id }) => id);
  const partOf = (unit: Unit): Part => ({
    work: workOfUnit(unit, plan, { since: base, statusFile }, { ...options, standIn }, lang),
    task: {
      blockedBy: unit.task.blockedBy.map((id) => ids.indexOf(id)).filter((place) => place >= 0),
      onFailure: unit.task.failurePolicy,
      briefs: briefsOf(unit.task, repository),
      marks: marksOf(plan, unit, lang),
    },
  });
  const [first, ...rest] = open.map(partOf);
  if (!first && faults[0]) throw new InputError(faults[0].rule, faults[0]);
  if (!first) throw new InputError("no-open-task", { file: given, ...words.noOpenTask });
  const title = oneLine(plan.title);
  const request = { parts: [first, ...rest] satisfies Request["parts"], folder: "" };
  const blockers = [
    ...faults,
    ...tasks.flatMap((task) => blockersOf(task, isNamed || found !== undefined, repository)),
  ];
  if (blockers.length > 0) {
    // Only one format has a place for a task's command. In any other, the one thing missing is the repository's.
    const isOwn = format === "superpowers";
    const findings: Finding[] = isOwn
      ? blockers
      : [{ rule: "no-gate", severity: "blocker", file: given, ...words.noGate }];
    const reason = isOwn && faults.length === 0 ? words.tasksNotReady(given) : null;
    return { ...request, plan: { title, statuses: null }, refusal: { outcome: "not-ready", findings, reason } };
  }
  for (const note of tasks.flatMap(({ notes }) => notes)) warn(context, note);
  if (marked?.marks && !statusFile)
    warn(context, { rule: "statuses", ...words.statusesNotKept(marked.marks.file.name) });
  return {
    ...request,
    ...(found && { found, settled: { setup: options.setup ?? settings.setup ?? found.setup } }),
    plan: { title, statuses: statusFile && (await frozenStatuses(statusFile, base, repository, context)) },
  };
}
