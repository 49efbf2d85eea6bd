import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { asksToGoBack, choiceIn, hintsAtOtherChoice } from "../../core/wording/answer.ts";
import { UNKNOWN } from "./format.ts";
import { type Heard, hear, type Notice, tidied } from "./hearing.ts";
import { Masker } from "./mask/mask.ts";
import { type InterviewQuestion, type Voice, wordingOf } from "./next.ts";
import { standingOf } from "./standing.ts";
import { extended, type InterviewEntry, type State } from "./state.ts";
import { takeBack, withoutAcceptance } from "./take-back.ts";
import { type CHOICES, isChoice, isTopic, scaleOf } from "./topics.ts";
import { MOST_STEPS } from "./walk.ts";
import { REVIEWS, type TopicId } from "./words/ids.ts";
import { intakeMessages } from "./words/notices.ts";
import { intakeQuestions } from "./words/questions.ts";

export interface InterviewChange {
  state: State;
  notices: Notice[];
}

/** What an answer comes to: an entry, or the reason why the question is asked again. */
type Verdict = InterviewEntry | Notice;

/** The option that the answer is: itself, its number or, where options are keywords, its label or another spelling. */
function pickedIn({ id, options, labels = {} }: InterviewQuestion, answer: string): string | undefined {
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase();
  const hasKeywords = isChoice(id);
  const isNumbered = hasKeywords || isTopic(id);
  return options.find((option, at) => {
    const names = [...(hasKeywords ? [option, labels[option] ?? option] : []), ...(isNumbered ? [`${at + 1}`] : [])];
    return option === answer || names.map(fold).includes(fold(answer));
  });
}

function noChoice({ options }: InterviewQuestion, lang: Locale): Notice {
  return { rule: "no-choice", message: intakeMessages[lang].noChoice(options.join(", ")) };
}

/** Other tools rebuild a slot from the logged words alone, and know a choice for sure only by its value. */
function withChoice(text: string, scale: keyof typeof CHOICES, choice: string): string {
  if (hintsAtOtherChoice(text, scale, choice)) return choice;
  return text.toLowerCase() === choice ? text : `${text} (${choice})`;
}

function onTopic(
  id: TopicId,
  asked: InterviewQuestion,
  heard: Heard,
  picked: string | undefined,
  state: State,
  voice: Voice,
): Verdict {
  const { lang } = voice;
  const { text, flag } = heard;
  if (asked.preset !== undefined && (heard.isBlank || picked === asked.preset)) return { kind: "stands", id };
  if (heard.isBlank) return { rule: "blank", message: intakeMessages[lang].blank };
  const scale = scaleOf(id);
  const choice = scale && (picked ?? choiceIn(text, scale));
  // A lone digit beside numbered options is a slip of the finger.
  const isSlip = !picked && asked.options.length > 1 && /^\d$/.test(text.normalize("NFKC"));
  if (isSlip || (scale && !choice && !flag)) return noChoice(asked, lang);
  // The first abstract answer is stored for its flag. A second one would be taken for the slot's value.
  if (flag && !scale && heard.fillsNoSlot && standingOf(state).doubted.has(id))
    return { rule: "vague", message: intakeMessages[lang].slotStaysOpen(oneLine(text, 100)) };
  return {
    kind: "answer",
    id,
    text: scale && choice ? withChoice(text, scale, choice) : text,
    question: wordingOf(id, state.depth, voice),
    flag,
    choice,
    isPicked: picked !== undefined || undefined,
  };
}

function onProcedure(asked: InterviewQuestion, heard: Heard, picked: string | undefined, lang: Locale): Verdict {
  const { id, preset } = asked;
  const { text, isBlank, flag } = heard;
  if (id === "step.more") {
    const choice = picked ?? choiceIn(text, "more") ?? (isBlank ? preset : undefined);
    if (choice) return { kind: "more", isMore: choice === "yes" };
    return preset === undefined && (isBlank || flag) ? { kind: "strike" } : noChoice(asked, lang);
  }
  if (preset !== undefined && (isBlank || picked === preset)) return { kind: "step", id, text: preset };
  if (id.startsWith("overview.")) return { kind: "step", id, text: isBlank ? UNKNOWN : text };
  if (!isBlank && !flag) return { kind: "step", id, text };
  // Strikes in a review would throw away steps that were already told.
  return preset !== undefined && flag
    ? { rule: "vague", message: intakeQuestions[lang].afterVague(flag) }
    : { kind: "strike" };
}

function onReview(state: State, asked: InterviewQuestion, picked: string | undefined, lang: Locale): InterviewChange {
  const review = REVIEWS.find((one) => one === picked);
  if (!review) return { state, notices: [noChoice(asked, lang)] };
  const isIdle = review === "light" && standingOf(state).flags.length === 0;
  return {
    state: extended(withoutAcceptance(state), [{ kind: "review", review }]),
    notices: isIdle ? [{ rule: "nothing-flagged", message: intakeMessages[lang].nothingFlagged }] : [],
  };
}

/** Turns of the interview that the next question does not explain by itself. */
function turnsAfter(entry: InterviewEntry, state: State, lang: Locale): Notice[] {
  const words = intakeMessages[lang];
  const { walk, procedure, open } = standingOf(state);
  if (entry.kind === "strike" && walk?.phase === "overview") return [{ rule: "overview", message: words.toOverview }];
  if (entry.kind === "step" && !walk && procedure?.mode === "detailed")
    return [{ rule: "most-steps", message: words.mostSteps(MOST_STEPS) }];
  const isKeptVague = entry.kind === "answer" && isTopic(entry.id) && !open.has(entry.id) && entry.flag;
  return isKeptVague ? [{ rule: "vague", message: words.keptVague(isKeptVague) }] : [];
}

/** The interview after one answer to its open question. */
export function reply(state: State, asked: InterviewQuestion, answer: string, voice: Voice): InterviewChange {
  const { id, preset } = asked;
  const { lang } = voice;
  const said = tidied(answer) || (preset ?? "");
  if (said !== preset && asksToGoBack(said)) return takeBack(state, lang);
  const picked = said === preset ? preset : pickedIn(asked, said);
  if (id === "review") return onReview(state, asked, picked, lang);

  const masker = new Masker(state.names);
  const heard = hear(id, [picked ?? said], masker, lang);
  const verdict = isTopic(id)
    ? onTopic(id, asked, heard, picked, state, voice)
    : onProcedure(asked, heard, picked, lang);
  if ("rule" in verdict) return { state: extended(state, [], masker), notices: [...heard.notices, verdict] };
  const after = extended(state, [verdict], masker);
  return { state: after, notices: [...heard.notices, ...turnsAfter(verdict, after, lang)] };
}
