import type { AgentChoice } from "../../../agents/agent.ts";
import { describeAgent } from "../../../agents/choose.ts";
import { assertInstalled, chooseAgent, defaultAgent, placeCommand, workerIn } from "../../../commands/choose-agent.ts";
import { approveCommands, refuseCredentials } from "../../../commands/consent.ts";
import { limitsFrom, withFlags } from "../../../commands/limits.ts";
import { readSettings } from "../../../commands/settings/settings.ts";
import { InputError, KnownError, NeedsPersonError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import { UnansweredError } from "../../../core/questions/question.ts";
import { type Context, inRepository, warn } from "../../../engine/context.ts";
import { newRunId } from "../../../engine/store/places.ts";
import { workerEnvironment } from "../../../engine/worker-mark.ts";
import { redactorFor } from "../../../proof/redactor.ts";
import { remove } from "../../../system/files.ts";
import type { Repository } from "../../../system/git/repository.ts";
import type { Redactor } from "../../../system/redact.ts";
import { temporaryFolder } from "../../../system/temporary.ts";
import { fenceFindings, howFindings, planFaults } from "../how.ts";
import { describeMechanism } from "../mechanism.ts";
import type { GateRunOptions } from "../options.ts";
import { inDependencyOrder } from "../order.ts";
import { type LoadedPlan, taskWithId } from "../read/plan-files.ts";
import type { Task } from "../task.ts";
import { gateRunMessages } from "../words/run.ts";
import { assertWritable, holdingPlan } from "../write/save-plan.ts";
import { Attempter, type GateSettings } from "./attempter.ts";
import { readBriefs } from "./briefs.ts";
import { judgeGate, type ReadyGate } from "./judge.ts";
import { gateProposal } from "./proposal.ts";
import { type GateReport, whyHeld } from "./schedule.ts";
import { keepOpen, record } from "./status.ts";

export interface GateRunResult {
  gates: GateReport[];
  /** What ended it early: an open question, an interruption, an agent that failed. Earlier results stand. */
  halt?: KnownError;
}

/** A gate that cannot run has its report already. */
type Prepared = ReadyGate & { unready?: GateReport };

function notRun({ id, subject }: Task, result: "skipped" | "waiting", reason: string): GateReport {
  return { id, subject, result, evidence: [], reason };
}

function prepare(task: Task, repository: Repository): Prepared {
  const unknown = howFindings(task, repository.lang);
  const { briefs, findings } =
    unknown.length > 0 ? { briefs: new Map(), findings: unknown } : readBriefs(task, repository);
  const unready = { ...notRun(task, "waiting", gateRunMessages[repository.lang].howUnknown), findings };
  return { task, briefs, ...(findings.length > 0 && { unready }) };
}

function gatesAsked(loaded: LoadedPlan, id: string | undefined, context: Context): Task[] {
  const { lang } = context;
  const { tasks } = loaded.plan;
  const asked = id === undefined ? tasks.filter(({ isOpen }) => isOpen) : [taskWithId(loaded, id, lang)];
  const [fault] = planFaults(loaded.plan, asked, lang);
  if (fault) throw new InputError(fault.rule, fault);
  if (id === undefined) {
    const unread = tasks.filter((task) => task.isOpen && !task.userGate).flatMap((task) => fenceFindings(task, lang));
    for (const finding of unread) warn(context, finding);
    return inDependencyOrder(tasks, lang).filter(({ userGate, isOpen }) => userGate && isOpen);
  }
  const task = taskWithId(loaded, id, lang);
  if (task.isOpen || /^completed$/i.test(task.status)) return [task];
  throw new InputError("closed-task", {
    ...task.place,
    ...gateRunMessages[lang].dropped(oneLine(id), oneLine(task.status)),
  });
}

function warnOf({ task, briefs }: ReadyGate, { plan }: LoadedPlan, redactor: Redactor, context: Context): void {
  const words = gateRunMessages[context.lang];
  const open = plan.tasks.filter(({ id, isOpen, userGate }) => isOpen && !userGate && task.blockedBy.includes(id));
  for (const note of task.notes) warn(context, note);
  if (open.length > 0) {
    const message = words.openBlockers(oneLine(task.id), oneLine(open.map(({ id }) => id).join(", ")));
    warn(context, { rule: "open-blocker", ...task.place, message });
  }
  if ([...briefs.values()].some((brief) => redactor.text(brief) !== brief))
    warn(context, { rule: "brief-redacted", ...task.place, message: words.briefRedacted });
}

function gateSettingsFor(
  gates: readonly ReadyGate[],
  options: GateRunOptions,
  repository: Repository,
  context: Context,
): Omit<GateSettings, "scratch"> {
  const settings = readSettings(repository);
  const named = chooseAgent("--agent", workerIn(options), workerIn(settings), context);
  let agent: AgentChoice | undefined;
  if (gates.some(({ task }) => task.mechanism.kind === "subagent")) {
    const choice = named ?? defaultAgent(context);
    assertInstalled(choice, context);
    agent = placeCommand(choice, false, { baseFiles: new Map() }, repository, context).choice;
  }
  const env = workerEnvironment(repository, newRunId());
  const limits = withFlags(options, limitsFrom(settings));
  const { passEnv = [], carry = [] } = settings;
  const redactor = redactorFor(repository, { carry });
  return { root: repository.root, env, passEnv, redactor, limits, agent, verbose: options.verbose };
}

async function runInOrder(
  prepared: readonly Prepared[],
  loaded: LoadedPlan,
  judge: (gate: ReadyGate) => Promise<GateReport>,
  context: Context,
): Promise<GateRunResult> {
  const words = gateRunMessages[context.lang];
  const gates: GateReport[] = [];
  let halt: KnownError | undefined;
  for (const gate of prepared) {
    const { task, unready } = gate;
    const held = halt ? words.notReached : whyHeld(task, loaded.plan.tasks, gates, context.lang);
    let report = unready ?? (held === undefined ? undefined : notRun(task, "skipped", held));
    try {
      report ??= await judge(gate);
      await record(task, report, loaded, context);
    } catch (error) {
      if (!(error instanceof KnownError)) throw error;
      const isWaiting = error instanceof UnansweredError || error instanceof NeedsPersonError;
      report ??= isWaiting ? notRun(task, "waiting", words.waitsForPerson) : notRun(task, "skipped", words.notFinished);
      halt = error;
      await keepOpen(task, loaded, context);
    }
    gates.push(report);
  }
  return { gates, halt };
}

/** Runs a plan's open gates, or one task, in the user's own checkout, and records each status as it is known. */
export function gateRun(options: GateRunOptions, context: Context): Promise<GateRunResult> {
  return holdingPlan(options.plan, context, (loaded) => runGates(loaded, options, context));
}

function runGates(loaded: LoadedPlan, options: GateRunOptions, context: Context): Promise<GateRunResult> {
  const { lang } = context;
  return inRepository(context, async (repository) => {
    const prepared = gatesAsked(loaded, options.task, context).map((task) => prepare(task, repository));
    // Those that will run if all goes well.
    const hoped: GateReport[] = [];
    const runnable = prepared.filter(({ task, unready }) => {
      const mayRun = !unready && whyHeld(task, loaded.plan.tasks, hoped, lang) === undefined;
      if (mayRun) hoped.push({ id: task.id, subject: task.subject, result: "passed", evidence: [] });
      return mayRun;
    });
    const gateSettings = gateSettingsFor(runnable, options, repository, context);
    const { redactor } = gateSettings;
    for (const gate of runnable) warnOf(gate, loaded, redactor, context);
    if (runnable.length > 0) assertWritable([loaded.taskList], lang);
    if (runnable.some(({ task }) => task.mechanism.kind !== "inspect")) {
      // A command is shown whole, or a mask could hide what it does.
      const commands = runnable.map(({ task }) => describeMechanism(task.mechanism));
      refuseCredentials([...commands, gateSettings.agent ? describeAgent(gateSettings.agent) : ""], redactor, lang);
      await approveCommands(gateProposal(runnable, gateSettings, redactor, lang), options, repository, context);
    }
    const scratch = temporaryFolder("gate");
    try {
      const attempter = new Attempter({ ...gateSettings, scratch }, context);
      return await runInOrder(prepared, loaded, (gate) => judgeGate(gate, attempter, repository, context), context);
    } finally {
      remove(scratch);
    }
  });
}
