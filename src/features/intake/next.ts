import type { Locale } from "../../core/locale.ts";
import type { Question } from "../../core/questions/question.ts";
import { type InterviewProgress, openQuestionOf, standingOf } from "./standing.ts";
import type { State } from "./state.ts";
import { lastAnswerIn } from "./take-back.ts";
import { CHOICES, isAxis, isChoice, isSlot, isTopic, SLOTS, scaleOf, TOPIC_IDS } from "./topics.ts";
import type { Walk } from "./walk.ts";
import { type Depth, type QuestionId, REVIEWS, type Tier } from "./words/ids.ts";
import { intakeProbes } from "./words/probes.ts";
import { intakeQuestions } from "./words/questions.ts";

/** How questions are put. It never changes which are. */
export interface Voice {
  lang: Locale;
  tier: Tier;
}

export interface InterviewQuestion extends Question {
  id: QuestionId;
}

/** The procedure counts as one part, since nobody knows yet how many steps it has. */
const PARTS = TOPIC_IDS.length + 1;

/** The question alone, as the log keeps it. */
export function wordingOf(id: QuestionId, depth: Depth, { lang, tier }: Voice): string {
  if (isSlot(id)) return intakeProbes[lang][id].text;
  const words = intakeQuestions[lang];
  const term = (jargon: string, plain: string): string =>
    ({ novice: plain, intermediate: words.explained(jargon, plain), expert: jargon })[tier];
  const detail = isAxis(id) ? words.angles[id][depth] : isChoice(id) ? "" : words.detail[depth];
  return words.asks[id].text(term) + detail;
}

function progressOf(id: QuestionId, { walk, kept, procedure }: InterviewProgress, lang: Locale): string {
  const { parts } = intakeQuestions[lang];
  if (id === "review") return parts.done;
  if (isTopic(id)) {
    const part = isSlot(id) ? parts[SLOTS[id].spec] : parts.axes;
    return [`${TOPIC_IDS.indexOf(id) + 1}/${PARTS}`, kept.has(id) ? parts.review : part].join(" · ");
  }
  const [steps, field] = [walk?.steps.length ?? 0, (walk?.draft.length ?? 0) + 1];
  const within = id === "step.more" ? parts.steps(steps) : parts.step(steps + 1, field);
  const part = walk?.phase === "overview" ? parts.overview(field) : within;
  return [`${PARTS}/${PARTS}`, procedure && parts.review, part].filter(Boolean).join(" · ");
}

/** One step mostly takes what the last one made, with the same tool and as often. */
function likelyAnswers(id: QuestionId, walk: Walk | undefined): string[] {
  const last = walk?.steps.at(-1);
  const likely = { "step.input": last?.output, "step.tool": last?.tool, "step.frequency": last?.frequency };
  return Object.entries(likely).flatMap(([key, text]) => (key === id && text ? [text] : []));
}

function offerOf(id: QuestionId, standing: InterviewProgress, lang: Locale): Pick<Question, "options" | "labels"> {
  const words = intakeQuestions[lang];
  const scale = scaleOf(id);
  if (scale) return { options: [...CHOICES[scale]], labels: words.labels[scale] };
  if (isSlot(id)) return { options: intakeProbes[lang][id].choices ?? [] };
  if (isAxis(id)) return { options: [...words.choices[id]] };
  if (id === "review") return { options: [...REVIEWS], labels: words.labels.review };
  return { options: id === "step.more" ? ["yes", "no"] : likelyAnswers(id, standing.walk) };
}

function followUpOf(id: QuestionId, { doubted, flags, walk }: InterviewProgress, lang: Locale): string | undefined {
  const words = intakeQuestions[lang];
  if (id.startsWith("step.")) return walk?.strikes ? words.afterStrike : undefined;
  const flag = isTopic(id) && doubted.has(id) ? flags.findLast((one) => one.id === id) : undefined;
  return flag && words.afterVague(flag.reason);
}

/** Every question is open, a choice too, since "back" has to be an answer to each. */
export function questionAt(
  { id, old }: { id: QuestionId; old?: string },
  state: State,
  voice: Voice,
): InterviewQuestion {
  const standing = standingOf(state);
  const words = intakeQuestions[voice.lang];
  const { options, labels } = offerOf(id, standing, voice.lang);
  const { example } = isSlot(id) ? intakeProbes[voice.lang][id] : words.asks[id];
  const canGoBack = lastAnswerIn(state) >= 0;
  const lines = [
    `[${progressOf(id, standing, voice.lang)}] ${wordingOf(id, state.depth, voice)}`,
    isSlot(id) && !isChoice(id) && words.detail[state.depth].trim(),
    followUpOf(id, standing, voice.lang),
    [example && words.example(example), canGoBack && words.howToGoBack].filter(Boolean).join(" · "),
  ];
  const preset = id === "review" ? REVIEWS[0] : old;
  return {
    id,
    text: lines.filter(Boolean).join("\n"),
    options: [...new Set([...(old === undefined ? [] : [old]), ...options])],
    ...(labels && { labels }),
    isOpen: true,
    ...(preset !== undefined && { preset }),
  };
}

/** The next question, or undefined when the interview is over. One with a `preset` needs no answer. */
export function next(state: State, voice: Voice): InterviewQuestion | undefined {
  const open = openQuestionOf(standingOf(state));
  return open && questionAt(open, state, voice);
}
