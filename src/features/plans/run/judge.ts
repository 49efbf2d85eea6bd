import { detectedAgent } from "../../../agents/parent.ts";
import { NeedsPersonError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import { insistOn } from "../../../core/questions/converse.ts";
import { isNo, isYes, UnansweredError } from "../../../core/questions/question.ts";
import type { Context } from "../../../engine/context.ts";
import { isInWorker, isInWorkerOn } from "../../../engine/worker-mark.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { describeMechanism } from "../mechanism.ts";
import type { Task } from "../task.ts";
import { gateRunMessages } from "../words/run.ts";
import {
  describeAttempt,
  evidenceLines,
  type GateAttempt,
  labelled,
  needsPerson,
  roundsOf,
  tailOf,
  unproven,
} from "./attempt.ts";
import type { Attempter } from "./attempter.ts";
import type { Briefs } from "./briefs.ts";
import type { GateReport } from "./schedule.ts";

const REPORT_LINES = 60;

export interface ReadyGate {
  task: Task;
  briefs: Briefs;
}

function shownToPerson(task: Task, attempts: readonly GateAttempt[], { lang }: Context): string {
  const words = gateRunMessages[lang];
  const seen = attempts.flatMap((attempt) => {
    if (task.mechanism.kind === "inspect") return labelled(attempt.target, words.lookAt(oneLine(attempt.what, 2000)));
    const output = tailOf(attempt, REPORT_LINES).replace(/^(?=.)/gm, "│ ");
    return [labelled(attempt.target, describeAttempt(attempt)), ...(output === "" ? [] : [output])];
  });
  return [
    words.toConfirm(oneLine(task.id), oneLine(task.subject)),
    ...seen,
    ...(task.scope.kind === "custom" ? [words.ownScope(oneLine(task.scope.text, 2000))] : []),
    words.criteria,
    ...task.criteria.map((criterion) => `- ${oneLine(criterion, 2000)}`),
  ].join("\n");
}

/** Returns only with a person's yes or no. `--yes` is neither. */
async function isConfirmed(shown: string, repository: Repository, context: Context): Promise<boolean> {
  const { lang, env } = context;
  const words = gateRunMessages[lang];
  context.onProgress?.({ type: "proposal", text: `\n${shown}` });
  const agent = isInWorker(env) || isInWorkerOn(repository) ? "donewhen" : detectedAgent(env);
  if (agent) throw new NeedsPersonError("self-approval", words.confirmInAgent(agent));
  const question = { id: "confirm", text: words.confirm, options: ["yes", "no"] };
  const unanswered = new UnansweredError({ ...question, text: `${shown}\n${question.text}` }, words.needsConfirm);
  const answer = await insistOn(question, context.ask, lang).catch((error) => {
    throw error instanceof UnansweredError ? unanswered : error;
  });
  if (isYes(answer) || isNo(answer)) return isYes(answer);
  throw unanswered;
}

/** Runs one gate over its scope. It throws when it can neither pass nor fail. */
export async function judgeGate(
  { task, briefs }: ReadyGate,
  attempter: Attempter,
  repository: Repository,
  context: Context,
): Promise<GateReport> {
  const { lang, onProgress } = context;
  const words = gateRunMessages[lang];
  const { id, subject, failurePolicy: policy, mechanism } = task;
  const { text: redact } = attempter.redactor;
  const failed = (reason: string, output = ""): GateReport => ({
    id,
    subject,
    result: "failed",
    evidence: [],
    reason: unproven(redact(reason)),
    output,
    policy,
  });
  const attempts: GateAttempt[] = [];
  for (const targets of roundsOf(task)) {
    const round: GateAttempt[] = [];
    for (const target of targets) {
      const step = words.running(id, labelled(target, redact(describeMechanism(mechanism))));
      if (mechanism.kind !== "inspect") onProgress?.({ type: "agent-step", text: step });
      round.push(await attempter.attempt(task, target, briefs));
    }
    const faulty = round.filter(({ fault }) => fault !== undefined);
    if (faulty.length > 0) {
      const reasons = faulty.map((one) =>
        labelled(one.target, [describeAttempt(one), one.fault].filter(Boolean).join(": ")),
      );
      const left = roundsOf(task)
        .flat()
        .slice(attempts.length + round.length);
      const outputs = faulty.map((one) => tailOf(one).replace(/^(?=.)/gm, () => labelled(one.target, "")));
      const rest = left.length > 0 ? [words.restNotRun(oneLine(left.join(", ")))] : [];
      return failed([...reasons, ...rest].join("\n"), outputs.filter(Boolean).join("\n"));
    }
    if (needsPerson(task) && !(await isConfirmed(redact(shownToPerson(task, round, context)), repository, context)))
      return failed(words.saidNo);
    attempts.push(...round);
  }
  return { id, subject, result: "passed", evidence: evidenceLines(task, attempts, lang) };
}
