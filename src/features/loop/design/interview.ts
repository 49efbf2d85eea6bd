import { describeMetric } from "../../../core/contract/metric.ts";
import { InputError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import type { Reply } from "../../../core/questions/converse.ts";
import type { Question } from "../../../core/questions/question.ts";
import type { Redactor } from "../../../system/redact.ts";
import { holdsSecret } from "../secrets.ts";
import { loopDesignMessages } from "../words/design.ts";
import { keepsIt, withGate, withGoal, withWords } from "./answers.ts";
import { type Choices, draftOf, ELEMENTS, type Element, type LoopDraft } from "./draft.ts";
import type { Project } from "./project.ts";

export interface Brief {
  /** If the goal among them is empty, the interview asks for it. */
  choices: Choices;
  isInteractive: boolean;
  project: Project;
  redactor: Redactor;
  lang: Locale;
}

interface Asking {
  question: Question;
  /** With nobody to ask, an empty answer will do. */
  isOptional?: boolean;
  /** What the person has to see first. */
  draft?: LoopDraft;
}

type Talk<Result = void> = Generator<Asking, Result, Reply>;
type Topic = Element | "goal" | "other";

const ADJUSTABLE = ["goal", "termination", "gate", "cost", "other"] as const;
const isTopic = (word: string): word is Topic => [...ELEMENTS, ...ADJUSTABLE].some((topic) => topic === word);

export function refuseSecrets(texts: readonly string[], redactor: Redactor, lang: Locale): void {
  if (texts.some((text) => holdsSecret(text, redactor)))
    throw new InputError("literal-secret", loopDesignMessages[lang].secret);
}

class Interview {
  private choices: Choices;

  constructor(private readonly brief: Brief) {
    this.choices = brief.choices;
  }

  *whole(): Talk<LoopDraft> {
    const { lang, isInteractive } = this.brief;
    const words = loopDesignMessages[lang].questions;
    if (this.choices.goal === "") {
      const question = { id: "goal", text: words.firstGoal, options: [] };
      this.choices = yield* this.until({ question }, (answer) => withGoal(this.choices, answer, lang));
    }
    if (isInteractive) {
      for (const element of ELEMENTS) yield* this.about(element);
      return this.draft();
    }
    if (this.draft().origin.kind === "none") yield* this.about("gate", true);
    const options = ["ok", ...ADJUSTABLE];
    const question = {
      id: "adjust",
      text: words.adjust,
      options,
      labels: words.adjustable,
      isOpen: true,
      preset: "ok",
    };
    const topics = yield* this.until({ question, isOptional: true, draft: this.draft() }, (answer) =>
      this.adjust(answer),
    );
    for (const topic of topics) yield* this.about(topic);
    return this.draft();
  }

  private draft(): LoopDraft {
    return draftOf(this.choices, this.brief.project, this.brief.lang);
  }

  /** A person is asked again after an answer that cannot be used. One that was given ahead is an error. */
  private *until<Result>(asking: Asking, read: (answer: string) => Result): Talk<Result> {
    for (let next = asking; ; ) {
      const { value, by } = yield next;
      try {
        refuseSecrets([value], this.brief.redactor, this.brief.lang);
        return read(value);
      } catch (error) {
        if (!(error instanceof InputError) || by !== "prompt") throw error;
        next = { question: { ...asking.question, text: `${error.message}\n${asking.question.text}` } };
      }
    }
  }

  /** The topics still to ask about. An answer that holds the change itself needs no further question. */
  private adjust(answer: string): Topic[] {
    if (keepsIt(answer) || /^(?:y|yes|no?|none|はい|いいえ|なし|ない|1)$/i.test(answer.normalize("NFKC").trim()))
      return [];
    const words = answer
      .normalize("NFKC")
      .toLowerCase()
      .split(/[\s,、]+/)
      .filter(Boolean);
    const named = words.map((word) => (/^\d$/.test(word) ? (ADJUSTABLE[Number(word) - 2] ?? word) : word));
    if (named.every(isTopic)) return [...new Set(named)];
    const [, head = "", rest = ""] = /^\s*([a-z]+) ?[:：=](.*)$/is.exec(answer) ?? [];
    const topic = head.toLowerCase().replace(/^(?:metric|mode)$/, "gate");
    this.choices = isTopic(topic) ? this.changed(topic, rest) : this.changed("other", answer);
    return [];
  }

  private changed(topic: Topic, answer: string): Choices {
    const { choices, brief } = this;
    if (keepsIt(answer)) return choices;
    if (topic === "goal") return withGoal(choices, answer, brief.lang);
    if (topic === "gate") return withGate(choices, this.draft().terms.gates, answer, brief.lang);
    return withWords(choices, topic === "other" ? "any" : topic, answer, brief.lang);
  }

  private *about(topic: Topic, isOptional = false): Talk {
    const words = loopDesignMessages[this.brief.lang].questions;
    const { terms } = this.draft();
    const gates = oneLine([...terms.gates, ...terms.metrics.map(describeMetric)].join(", "));
    const text = topic === "gate" ? words.gate(gates) : words[topic](terms);
    const question = { id: topic, text, options: [] };
    this.choices = yield* this.until({ question, isOptional }, (answer) => this.changed(topic, answer));
  }
}

/** One more question, or the finished draft. It is pure: the interview is played again from the replies so far. */
export function nextStep(brief: Brief, replies: readonly Reply[]): Asking | { result: LoopDraft } {
  const talk = new Interview(brief).whole();
  let step = talk.next();
  for (const reply of replies) step = talk.next(reply);
  return step.done ? { result: step.value } : step.value;
}
