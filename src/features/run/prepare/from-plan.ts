import { realpathSync } from "node:fs";
import { basename } from "node:path";
import type { Gate, PassOrFailGate } from "../../../core/contract/contract.ts";
import { describeRequest } from "../../../core/contract/http.ts";
import { isInside, isTestFile } from "../../../core/contract/paths.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import { type Context, warn } from "../../../engine/context.ts";
import { pathFrom } from "../../../system/files.ts";
import { askGit, git } from "../../../system/git/git.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { createRedactor } from "../../../system/redact.ts";
import {
  howFindings,
  inDependencyOrder,
  type LoadedPlan,
  loadTaskPlan,
  readBriefs,
  subagentPrompt,
  type Task,
  targetsOf,
} from "../../plans/index.ts";
import type { ContractOptions } from "../options.ts";
import { runMessages } from "../words/input.ts";
import { flaggedGates, type Work } from "./contract-input.ts";
import type { Part, Request, Starting } from "./request.ts";

/** Only a user gate is held to these. Another task may have vague criteria, or none. */
const ABOUT_CRITERIA = /^criteri/;

/** The task list's path from the root, where a commit can hold it. */
export async function statusFileOf({ taskList }: LoadedPlan, repository: Repository): Promise<string | null> {
  const path = taskList && pathFrom(repository.root, realpathSync(taskList.path));
  if (path === undefined || !isInside(path) || !/\.json$/i.test(path)) return null;
  return (await askGit(repository, ["check-ignore", "--", path])) ? null : path;
}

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
function humanGates({ mechanism, scope, criteria, subject }: Task): Gate[] {
  const targets = targetsOf(scope).length > 0 ? ` (${targetsOf(scope).join(", ")})` : "";
  const checks = [
    ...(mechanism.kind === "inspect" ? [(mechanism.what || subject) + targets, ...criteria] : []),
    ...(mechanism.kind === "subagent" ? (criteria.length > 0 ? criteria : [subject]) : []),
    ...(scope.kind === "custom" ? [scope.text] : []),
  ];
  return [...new Set(checks)].map((what) => ({ kind: "human", what }));
}

/** A gate or metric that a flag gives holds for every task, beside its own. */
export function workOfTask(
  task: Task,
  { plan, markdown, taskList }: LoadedPlan,
  place: Omit<NonNullable<Work["task"]>, "id">,
  options: ContractOptions,
  repository: Repository,
): Work {
  const { commands = [], metrics = [] } = flaggedGates(options, repository.lang);
  const runnable = [...machineGates(task), ...commands, ...metrics];
  const title = oneLine(task.subject || task.goal || task.id);
  const text = [
    plan.goal && `**The goal of the whole plan:** ${plan.goal}`,
    plan.constraints && `## Global Constraints\n\n${plan.constraints}`,
    `## ${title}\n\n${task.text}`,
  ];
  const mode = (): Work["mode"] => {
    if (task.userGate && task.files.length === 0) return "gate-only";
    // A flag's gate was not written for this task's criteria, and this mode is how the prover knows.
    if (task.mechanism.kind === "unusable") return "auto";
    return task.files.some(isTestFile) && runnable.some(({ kind }) => kind === "command") ? "new-tests" : "fix";
  };
  return {
    title,
    goal: task.goal ?? title,
    issue: { name: basename((markdown ?? taskList)?.path ?? ""), text: text.filter(Boolean).join("\n\n") },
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

function blockersOf(task: Task, hasFlaggedGate: boolean, repository: Repository): Finding[] {
  const { lang } = repository;
  const isExcused = ({ rule }: Finding): boolean =>
    !task.userGate && (ABOUT_CRITERIA.test(rule) || (hasFlaggedGate && rule.startsWith("command-")));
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
  const gaps = howFindings(task, lang).filter((finding) => !isExcused(finding));
  return [...(gaps.length > 0 ? gaps : readBriefs(task, repository).findings), ...outside].map((finding) => ({
    ...finding,
    message: `#${oneLine(`${task.id} ${task.subject}`, 60)}: ${finding.message}`,
  }));
}

/** The status file as the user has it now, kept as a blob. */
async function frozenStatuses(path: string, base: string, repository: Repository, context: Context): Promise<string> {
  const blob = await git(repository, ["hash-object", "-w", "--", path]);
  if (blob !== (await askGit(repository, ["rev-parse", "--verify", "--quiet", `${base}:${path}`])))
    warn(context, { rule: "statuses", ...runMessages[context.lang].statusesUncommitted(path) });
  return blob;
}

/** Each open task is one contract. */
export async function requestFromPlan(
  given: string,
  options: ContractOptions,
  { base }: Starting,
  repository: Repository,
  context: Context,
): Promise<Request> {
  const { lang } = context;
  const words = runMessages[lang];
  const loaded = loadTaskPlan(given, context);
  const open = inDependencyOrder(loaded.plan.tasks, lang).filter(({ isOpen }) => isOpen);
  const statusFile = await statusFileOf(loaded, repository);
  const { unplaced } = loaded.plan;
  const hasFlaggedGate = (options.gate ?? options.metric) !== undefined;
  const blockers = [...unplaced, ...open.flatMap((task) => blockersOf(task, hasFlaggedGate, repository))];
  const ids = open.map(({ id }) => id);
  const partOf = (task: Task): Part => ({
    work: workOfTask(task, loaded, { since: base, statusFile }, options, repository),
    task: {
      blockedBy: task.blockedBy.map((id) => ids.indexOf(id)).filter((place) => place >= 0),
      onFailure: task.failurePolicy,
      briefs: briefsOf(task, repository),
    },
  });
  const [first, ...rest] = open.map(partOf);
  if (!first && unplaced[0]) throw new InputError(unplaced[0].rule, unplaced[0]);
  if (!first) throw new InputError("no-open-task", { file: given, ...words.noOpenTask });
  const title = oneLine(loaded.plan.title ?? basename(given).replace(/(?:\.md)?(?:\.tasks\.json)?$/i, ""));
  const request = { parts: [first, ...rest] satisfies Request["parts"], folder: "" };
  if (blockers.length > 0) {
    const refusal = {
      outcome: "not-ready" as const,
      findings: blockers,
      reason: unplaced.length > 0 ? null : words.tasksNotReady(given),
    };
    return { ...request, plan: { title, statuses: null }, refusal };
  }
  for (const note of open.flatMap(({ notes }) => notes)) warn(context, note);
  if (loaded.taskList && !statusFile)
    warn(context, { rule: "statuses", ...words.statusesNotKept(loaded.taskList.name) });
  return {
    ...request,
    plan: { title, statuses: statusFile && (await frozenStatuses(statusFile, base, repository, context)) },
  };
}
