import type { Locale } from "../../core/locale.ts";
import { type Interview, mapProcedure, UNKNOWN } from "./format.ts";
import { hear, type Notice, tidied } from "./hearing.ts";
import { valueAt } from "./json-file.ts";
import { Masker } from "./mask/mask.ts";
import { ROW_DEPTHS } from "./record.ts";
import type { InterviewChange } from "./reply.ts";
import { contentOf, type Kept } from "./standing.ts";
import { extended, type InterviewEntry, NEW_STATE } from "./state.ts";
import { axisOf, isSlot, JOINER, pathOf, ROWS, SLOTS, scaleOf, TOPIC_IDS } from "./topics.ts";
import { DEPTHS, type TopicId } from "./words/ids.ts";

/** What may be stored of a text that another tool may have written. */
type Cleaner = (id: string, text: string) => string;

function contentIn({ intent_contract, five_axes }: Interview, id: TopicId): string {
  if (isSlot(id)) return [valueAt(intent_contract, [SLOTS[id].spec, SLOTS[id].key])].flat().join(JOINER);
  const name = ROWS.find((row) => row.id === id)?.name;
  return five_axes.rows.find((row) => row.name === name)?.content ?? "";
}

function answerIn(interview: Interview, id: TopicId, clean: Cleaner): Kept[] {
  const content = clean(id, contentIn(interview, id));
  if (content === "") return [];
  const logged = interview.qa_log.findLast((one) => (isSlot(id) ? one.probe_id === id : one.qid && one.axis === id));
  const question = tidied(logged?.question_text ?? "") || id;
  const choice = scaleOf(id) && content;
  const isWritten = isSlot(id) && interview.intent_contract.slot_status[pathOf(id)]?.source === "direct_answer";
  const entryOf = (text: string): Kept =>
    isWritten && !choice
      ? { kind: "written", id, text, question }
      : { kind: "answer", id, text, question, choice, isPicked: logged?.selected_option ? true : undefined };
  // The person's own words are kept where they come to the same answer.
  const own = entryOf(clean(id, logged?.raw_answer ?? "") || content);
  return [contentOf(own) === content ? own : entryOf(content)];
}

/** A flag names only its axis. It goes to the slot that still has those words, or else to the axis's own row. */
function flagsIn({ abstract_answers }: Interview, answers: readonly Kept[], clean: Cleaner): InterviewEntry[] {
  return abstract_answers.flatMap(({ axis, answer, reason }): InterviewEntry[] => {
    const text = clean("share", answer);
    const ofAxis = answers.filter(({ id }) => axisOf(id) === axis);
    const kept = ofAxis.find((one) => one.text === text) ?? ofAxis.find(({ id }) => ROWS.some((row) => row.id === id));
    return kept && text ? [{ kind: "written", id: kept.id, text, question: kept.question, flag: reason }] : [];
  });
}

/** The state of a finished interview that came without one, so that nothing in it is asked again or written over. */
export function recoveredState(interview: Interview, lang: Locale): InterviewChange {
  const masker = new Masker([]);
  masker.reserve(JSON.stringify(interview));
  const wishes = new Map<string, Notice>();
  const clean: Cleaner = (id, text) => {
    const heard = hear(id, [text], masker, lang);
    for (const notice of heard.notices) if (notice.wish) wishes.set(notice.wish, notice);
    return heard.text;
  };
  const answers = TOPIC_IDS.flatMap((id) => answerIn(interview, id, clean));
  const procedure = mapProcedure(interview.procedure, (text) => clean("procedure", text) || UNKNOWN);
  const depth = DEPTHS.find((one) => ROW_DEPTHS[one] === interview.five_axes.rows[0]?.depth) ?? NEW_STATE.depth;
  const flags = flagsIn(interview, answers, clean);
  const entries: InterviewEntry[] = [...flags, ...answers, { kind: "written-procedure", procedure }];
  return { state: extended({ ...NEW_STATE, depth }, entries, masker), notices: [...wishes.values()] };
}
