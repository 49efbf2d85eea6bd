import { join } from "node:path";
import * as z from "zod";
import type { AgentChoice, AgentRequest } from "../../agents/agent.ts";
import { ask } from "../../agents/ask.ts";
import { describeAgent } from "../../agents/choose.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { folderOf, isInside, isUnder, joinPath, nameOf } from "../../core/contract/paths.ts";
import { matches } from "../../languages/table.ts";
import type { Assessment } from "../../proof/assessment.ts";
import type { Evidence } from "../../proof/evidence.ts";
import { admitted } from "../../proof/exam/admit.ts";
import { type Exam, MOST_EXAM_TESTS } from "../../proof/exam/exam.ts";
import { addedSignatures } from "../../proof/exam/signatures.ts";
import { withExam } from "../../proof/guards/exam.ts";
import { isProse } from "../../proof/yardstick/names.ts";
import { remove } from "../../system/files.ts";
import { Checkout } from "../../system/git/checkout.ts";
import { withAccess } from "../../system/sandbox/open.ts";
import type { Event } from "../core/events.ts";
import type { Session } from "../session.ts";
import { recallExam, rememberExam, rememberFailures } from "../store/exams.ts";
import { costOf, requestFor, unanswered } from "./agent-call.ts";
import { examBrief } from "./exam-brief.ts";

/** Each takes room on the sandbox's command line. */
const MOST_HIDDEN_FILES = 200;

const answerSchema = z.object({
  files: z.array(z.object({ path: z.string(), text: z.string() })),
  tests: z.array(z.object({ name: z.string(), quote: z.string() })).max(MOST_EXAM_TESTS),
});

/** The work is in git's objects, and that of a check or a conversation is in the user's checkout too. */
function withWorkHidden(
  request: AgentRequest,
  { state }: Session,
  examiner: AgentChoice,
  evidence: Evidence,
): AgentRequest {
  const { repository, changes } = evidence;
  const inCheckout = state.start.worker ? [] : changes.filter(({ path, after }) => after && matches("code", path));
  const files = inCheckout
    .filter(({ path }) => !describeAgent(examiner).includes(nameOf(path)))
    .slice(0, MOST_HIDDEN_FILES)
    .map(({ path }) => join(repository.root, path));
  return { ...request, sandbox: withAccess(request.sandbox, "none", [repository.commonDir, ...files]) };
}

/** An examiner that starts in a subfolder may give a path from there. */
function fromRoot(path: string, { folder }: Contract, basePaths: readonly string[]): string {
  if (!isInside(path) || isUnder(joinPath(path), folder)) return path;
  const has = (parent: string): boolean => basePaths.some((one) => isUnder(one, parent));
  return has(joinPath(folder, folderOf(path))) || !has(folderOf(path)) ? joinPath(folder, path) : path;
}

/** Has the exam written, in a copy of the base that has no history. */
export async function askExaminer(session: Session, examiner: AgentChoice): Promise<Event> {
  const { state, gateContext, places, watch } = session;
  const { repository, baseAnalysis } = gateContext;
  const evidence = await (await session.prover()).evidenceOf(state.head);
  const blank: Exam = { files: [], refusedFiles: [], tests: [] };
  if (evidence.changes.every(({ path }) => isProse(path))) return { type: "exam-set", exam: blank, costUsd: 0 };
  const signatures = await addedSignatures(evidence);
  const [isCheck, names] = [state.start.subject !== null, signatures.map(({ name }) => name)];
  const earlier = isCheck && recallExam(state, names, repository);
  if (earlier) return { type: "exam-set", exam: earlier, costUsd: 0 };

  const root = join(places.cleanCheckout, "examiner", nameOf(repository.root));
  remove(root);
  await new Checkout(repository, root).switchTo(state.base.commit);
  remove(join(root, ".git"));
  watch.onProgress?.({ type: "doing", what: "examiner" });
  const request = requestFor(session, examBrief(state.contract, signatures), root, "examiner");
  const reply = await ask(examiner, withWorkHidden(request, session, examiner, evidence), answerSchema);
  const cost = costOf(reply);
  const turnedAway = unanswered(reply.stop, cost, state);
  if (turnedAway) return turnedAway;
  const unread =
    "detail" in reply.stop ? reply.stop.detail : reply.stop.kind === "timeout" ? evidence.words.exam.timedOut : "";
  if (!reply.answer) return { type: "exam-set", exam: { ...blank, unread }, ...cost };
  const basePaths = [...baseAnalysis.baseFiles.keys()];
  const files = reply.answer.files.map(({ path, text }) => ({ path: fromRoot(path, state.contract, basePaths), text }));
  const exam = admitted({ ...blank, ...reply.answer, files }, basePaths);
  if (isCheck) rememberExam(state, exam, names, repository);
  return { type: "exam-set", exam, ...cost };
}

export async function examine(session: Session, assessment: Assessment, exam: Exam): Promise<Assessment> {
  const { state, gateContext } = session;
  const examined = await withExam(assessment, exam, await (await session.prover()).evidenceOf(state.head));
  if (state.start.subject && examined.exam) rememberFailures(state, examined.exam, gateContext.repository);
  return examined;
}
