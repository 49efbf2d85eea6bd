import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { AgentChoice } from "../../../agents/agent.ts";
import { publicName } from "../../../agents/choose.ts";
import { refuseCredentials } from "../../../commands/consent.ts";
import type { Settings } from "../../../commands/settings/schema.ts";
import { helpMessages } from "../../../commands/words/help.ts";
import type { Contract, Gate } from "../../../core/contract/contract.ts";
import { parseMetric } from "../../../core/contract/metric.ts";
import { isInside, joinPath } from "../../../core/contract/paths.ts";
import { InputError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Context, warn } from "../../../engine/context.ts";
import { redactorFor } from "../../../proof/redactor.ts";
import { pathFrom, staysWithin } from "../../../system/files.ts";
import { askGit } from "../../../system/git/git.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { type Redactor, redactedJson } from "../../../system/redact.ts";
import type { LoadedIssue, Plan } from "../../qualify/index.ts";
import type { ContractOptions } from "../options.ts";
import { runMessages } from "../words/input.ts";

/** What is asked for, before flags and settings say how it is checked. */
export type Work = Pick<
  Contract,
  "title" | "goal" | "issue" | "criteria" | "rubric" | "tests" | "gates" | "scope" | "mode" | "secrets" | "task"
>;

const LONGEST_TITLE = 100;

export function workFromGoal(goal: string, mode: Work["mode"]): Work {
  const title = oneLine(goal.trim().split("\n")[0] ?? "", LONGEST_TITLE);
  return { title, goal, issue: null, criteria: [], tests: [], gates: [], scope: [], mode };
}

function workFromPlan(plan: Plan): Pick<Work, "tests" | "gates" | "scope"> {
  const manual = plan.manual.map(({ text }) => ({ kind: "human" as const, what: text }));
  return {
    tests: plan.units.flatMap((unit) => unit.tests.map(({ id, statement }) => ({ id, statement }))),
    gates: [{ kind: "command", command: plan.testCommand?.value ?? "" }, ...manual],
    scope: [...new Set(plan.units.flatMap((unit) => unit.files.map(({ path }) => path.replaceAll("\\", "/"))))],
  };
}

/** The commands that another tool's plan gives for the issue, where it has no Plan of ours. */
export function checksOf({ planned, issue }: LoadedIssue): string[] {
  const task = issue.plan ? undefined : planned?.unit?.task;
  return task?.mechanism.kind === "command" ? [task.mechanism.command, ...task.checks] : (task?.checks ?? []);
}

/** For a gate that was not written for the work, and so may be green before it. */
export const withStandIn = (work: Work): Work => (work.mode === "gate-only" ? work : { ...work, mode: "auto" });

/** A Plan that is not usable gives no gate, scope or tests. */
export function workFromIssue(loaded: LoadedIssue, isPlanUsable: boolean): Work {
  const { issue, name, number } = loaded;
  const task = loaded.planned?.unit?.task;
  const { plan, criteria, body } = issue;
  const written = oneLine(issue.title ?? body.trim().split("\n")[0]?.replace(/^#+/, "") ?? "", 200);
  // A template leaves only the type.
  const title = /^\[\w+\]$/.test(written) ? oneLine(`${written} ${plan?.outcome?.value ?? ""}`, 200) : written;
  const planned =
    plan && isPlanUsable ? workFromPlan(plan) : { tests: [], gates: asGates(checksOf(loaded)), scope: [] };
  const byHand = criteria.filter((criterion) => criterion.manual !== undefined).map(({ text }) => text);
  const manual = [...byHand, ...(task?.manual ?? [])].map((what) => ({ kind: "human" as const, what }));
  return {
    ...planned,
    title,
    goal: plan?.outcome?.value ?? title,
    issue: { name, text: body, ...(number === undefined ? {} : { number }) },
    criteria: criteria.length > 0 ? criteria.map(({ text }) => text) : (task?.criteria ?? []),
    gates: [...planned.gates, ...manual],
    // In `fix`, a task's gate would be taken as evidence for all of its criteria.
    mode: task?.onlyVerifies && criteria.length === 0 ? "gate-only" : loaded.planned ? "auto" : "fix",
  };
}

async function carriedPaths(
  repository: Repository,
  base: string,
  options: ContractOptions,
  settings: Settings,
  context: Context,
): Promise<string[]> {
  const { root, lang } = repository;
  const words = runMessages[lang];
  const flagged = (options.carry ?? []).map((path) => pathFrom(root, resolve(realpathSync(context.cwd), path)));
  const paths: string[] = [];
  for (const path of new Set([...flagged, ...(settings.carry ?? []).map((entry) => joinPath(entry))])) {
    if (path === "" || !isInside(path) || !staysWithin(root, path))
      throw new InputError("path-outside", words.pathOutside(path));
    if (
      await askGit(repository, ["ls-tree", "--name-only", base, "--", path], { env: { GIT_LITERAL_PATHSPECS: "1" } })
    ) {
      throw new InputError("bad-carry", words.carryTracked(path));
    }
    if (existsSync(join(root, path))) paths.push(path);
    else if (flagged.includes(path)) throw new InputError("bad-carry", words.carryMissing(path));
    else warn(context, { rule: "carry", ...words.carryMissing(path) });
  }
  return paths;
}

/** Commands and paths stay as written, or they would not work. */
export function redactedWork(work: Work, redactor: Redactor): Work {
  return redactedJson(work, redactor, (key) => /^(?:command|reference|statusFile)$/.test(key));
}

/** The gates that flags ask for. */
export function flaggedGates(options: ContractOptions, lang: Locale): { commands?: Gate[]; metrics?: Gate[] } {
  const metrics = options.metric?.map((text) => {
    const metric = parseMetric(text);
    if (!metric) throw new InputError("bad-metric", runMessages[lang].badMetric(oneLine(text)));
    return metric;
  });
  return { commands: options.gate && asGates(options.gate), metrics };
}

export const asGates = (commands: string[] = []): Gate[] => commands.map((command) => ({ kind: "command", command }));

/** For an issue or a goal: the gate is the flag's, else the Plan's, else the setting's. */
export function gated(work: Work, options: ContractOptions, settings: Settings, lang: Locale): Work {
  const { commands: flagged = [], metrics = [] } = flaggedGates(options, lang);
  const planned = work.gates.filter(({ kind }) => kind === "command");
  const choices = [flagged, planned, metrics.length > 0 ? [] : asGates(settings.gate)];
  const commands = choices.find((gates) => gates.length > 0) ?? [];
  if (commands.length + metrics.length === 0) throw new InputError("no-gate", runMessages[lang].noGate);
  return { ...work, gates: [...commands, ...metrics, ...work.gates.filter(({ kind }) => kind === "human")] };
}

export function setupFrom(options: ContractOptions, settings: Settings): Contract["setup"] {
  return (options.setup ?? settings.setup)?.filter((command) => command !== "none") ?? null;
}

export async function freezeContract(
  asked: Work,
  {
    base,
    options,
    settings,
    verifier,
    examiner,
  }: { base: string; options: ContractOptions; settings: Settings; verifier: string | null; examiner?: AgentChoice },
  repository: Repository,
  context: Context,
): Promise<Contract> {
  const { lang, folder } = repository;
  const words = runMessages[lang];
  if (options.newTests && options.refactor)
    throw new InputError("usage", helpMessages[lang].eitherOr("--new-tests", "--refactor"));
  if (folder && !(await askGit(repository, ["rev-parse", "--verify", "--quiet", `${base}:${folder}`]))) {
    throw new InputError("folder-not-committed", words.folderNotCommitted(folder));
  }
  const carry = await carriedPaths(repository, base, options, settings, context);
  const redactor = redactorFor(repository, { carry });
  const [setup, hiddenGates] = [setupFrom(options, settings), options.hiddenGate ?? []];
  const isWork = asked.mode !== "gate-only";
  // In any other mode, a gate that only stands in for a task's command would be taken as evidence for its criteria.
  const staysAuto = asked.task !== undefined && asked.mode === "auto" && asked.criteria.length > 0;
  refuseCredentials(
    [...asked.gates.flatMap((gate) => (gate.kind === "human" ? [] : gate.command)), ...(setup ?? []), ...hiddenGates],
    redactor,
    lang,
  );
  const scope = options.scope ?? asked.scope;
  const outside = scope.find((entry) => !isInside(joinPath(folder, entry)) || entry.startsWith("/"));
  if (outside !== undefined) throw new InputError("path-outside", words.pathOutside(outside));
  const mode =
    isWork && options.newTests && !staysAuto ? "new-tests" : isWork && options.refactor ? "refactor" : asked.mode;
  // An exam's tests have to fail on the base, which none does for work that changes no behaviour.
  const canBeExamined = isWork && mode !== "refactor" && asked.gates.some(({ kind }) => kind === "command");
  return {
    version: 1,
    ...redactedWork(asked, redactor),
    hiddenGates,
    mode,
    folder,
    scope,
    setup,
    carry,
    knownFailures: [...new Set([...(options.knownFailure ?? []), ...(settings.knownFailures ?? [])])],
    passEnv: settings.passEnv ?? [],
    verifier: isWork ? verifier : null,
    ...(examiner && canBeExamined && { examiner: publicName(examiner) }),
    base,
  };
}
