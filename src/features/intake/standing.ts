import { isBlank } from "../../core/wording/answer.ts";
import type { Procedure } from "./format.ts";
import type { InterviewEntry, State } from "./state.ts";
import { AXIS_IDS, isList, isTopic, itemsOf, JOINER, scaleOf, TOPIC_IDS } from "./topics.ts";
import { advance, questionIn, startWalk, type Walk } from "./walk.ts";
import type { QuestionId, Review, TopicId } from "./words/ids.ts";

export type Kept = Extract<InterviewEntry, { kind: "answer" | "written" }>;

/** Where an interview stands. */
export interface InterviewProgress {
  kept: Map<TopicId, Kept>;
  flags: { id: TopicId; answer: string; reason: string }[];
  /** Still to be asked, for the first time or in a review. */
  open: Set<TopicId>;
  /** Those whose abstract answer has had its one follow-up question. */
  doubted: Set<TopicId>;
  walk?: Walk;
  procedure?: Procedure;
  review?: Review;
}

function settle(standing: InterviewProgress, id: TopicId): void {
  standing.open.delete(id);
  standing.doubted.delete(id);
}

function keep(standing: InterviewProgress, id: TopicId, entry: Kept): void {
  if (entry.flag) standing.flags.push({ id, answer: entry.text, reason: entry.flag });
  const isUnread = scaleOf(id) !== undefined && !("choice" in entry && entry.choice);
  if (entry.kind === "answer" && (isUnread || (entry.flag && !standing.doubted.has(id)))) {
    standing.doubted.add(id);
    return;
  }
  standing.kept.set(id, entry);
  settle(standing, id);
}

function startReview(standing: InterviewProgress, review: Review): void {
  const flagged = standing.flags.map(({ id }) => id);
  const again = { "accept-as-is": [], light: flagged, standard: [...flagged, ...AXIS_IDS], detailed: TOPIC_IDS };
  for (const id of again[review]) standing.open.add(id);
  if (review === "detailed") standing.walk = startWalk(standing.procedure);
  standing.review = review;
}

function reopen(standing: InterviewProgress, id: string): void {
  standing.review = undefined;
  if (isTopic(id)) {
    standing.kept.delete(id);
    standing.open.add(id);
  } else Object.assign(standing, { procedure: undefined, walk: startWalk() });
}

function apply(standing: InterviewProgress, entry: InterviewEntry): void {
  if (entry.kind === "review") startReview(standing, entry.review);
  else if (entry.kind === "reopened") reopen(standing, entry.id);
  else if (entry.kind === "written-procedure") Object.assign(standing, { procedure: entry.procedure, walk: undefined });
  else if (entry.kind === "stands") {
    if (isTopic(entry.id) && standing.kept.has(entry.id)) settle(standing, entry.id);
  } else if (entry.kind === "answer" || entry.kind === "written") {
    if (isTopic(entry.id)) keep(standing, entry.id, entry);
  } else if (standing.walk) {
    const next = advance(standing.walk, entry);
    Object.assign(standing, "mode" in next ? { procedure: next, walk: undefined } : { walk: next });
  }
}

export function standingOf({ answers }: Pick<State, "answers">): InterviewProgress {
  const standing: InterviewProgress = {
    kept: new Map(),
    flags: [],
    open: new Set(TOPIC_IDS),
    doubted: new Set(),
    walk: startWalk(),
  };
  for (const entry of answers) apply(standing, entry);
  return standing;
}

/** The first open question, with the answer that stands if none is given. Undefined once the interview is over. */
export function openQuestionOf({
  open,
  kept,
  walk,
  review,
}: InterviewProgress): { id: QuestionId; old?: string } | undefined {
  const id = TOPIC_IDS.find((topic) => open.has(topic));
  if (id) {
    const old = kept.get(id);
    return { id, old: old && ((old.kind === "answer" && old.choice) || old.text) };
  }
  if (walk) return questionIn(walk);
  return review ? undefined : { id: "review" };
}

/** Everything has an answer, though a review may yet change some. */
export function isComplete({ kept, procedure }: InterviewProgress): boolean {
  return kept.size === TOPIC_IDS.length && procedure !== undefined;
}

/** An answer as the files have it. */
export function contentOf(kept: Kept): string {
  if (kept.kind === "answer" && kept.choice) return kept.choice;
  return isList(kept.id) ? listedIn(kept.text).join(JOINER) : kept.text;
}

/** "Jira, TBD" lists one thing. */
export function listedIn(text: string): string[] {
  const items = itemsOf(text);
  const named = items.filter((item) => !isBlank(item));
  return named.length > 0 ? named : items;
}
