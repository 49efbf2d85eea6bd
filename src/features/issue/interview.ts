// The questions, in their order.
import { InputError } from "../../core/findings/errors.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import type { Advice } from "../../core/locale.ts";
import { fold } from "../../core/markdown/inline.ts";
import { insistOn } from "../../core/questions/converse.ts";
import { meantBy, notOneOf } from "../../core/questions/options.ts";
import { isNo, type Question } from "../../core/questions/question.ts";
import { choiceIn, saysNothingExists } from "../../core/wording/answer.ts";
import { type Context, warn } from "../../engine/context.ts";
import { DOUBTS } from "./doubt.ts";
import { inline } from "./line.ts";
import { issueMessages } from "./words.ts";

export const QUESTION_IDS = ["kind", "today", "wanted", "wanted.more", "keep", "why"] as const;
export const KINDS = ["bug", "feature"] as const;
type Kind = (typeof KINDS)[number];

export interface Said {
  text: string;
  /** Why it is vague, though it was kept. */
  doubt?: Advice;
}

export interface Answers {
  kind: Kind;
  today: Said;
  wanted: Said[];
  keep: Said | undefined;
  why: Said;
}

/** What an agent or an interview offers as the answers. */
export interface Proposals {
  kind?: Kind;
  today?: string;
  wanted?: string[];
  keep?: string;
  why?: string;
}

interface Reply {
  value: string;
  by: "flag" | "prompt" | "proposal";
}

const KIND_WORDS = { bug: /^(?:bug|bug ?fix|fix|バグ|不具合)$/, feature: /^(?:feature|新?機能(?:追加)?)$/ };
const SOUNDS_BROKEN =
  /\b(?:bug|fix|crash|fail|broken|wrong|error|throws|instead of|does ?n[o']t)|バグ|不具合|直し|直す|修正|落ちる|失敗|エラー|しまう|されない/i;
const isNone = (text: string): boolean => text === "" || saysNothingExists(text) || isNo({ value: text, by: "flag" });

class Interview {
  private readonly words;

  constructor(
    private readonly proposals: Proposals,
    private readonly takesProposals: boolean,
    private readonly context: Context,
  ) {
    this.words = issueMessages[context.lang];
  }

  async whole(request: string): Promise<Answers> {
    const { proposals, words } = this;
    const kind = await this.kind(request);
    const today = await this.said("today", words.today[kind], proposals.today);
    const wanted = await this.wanted();
    const keep = await this.said("keep", words.keep, proposals.keep);
    const why = await this.said("why", words.why, proposals.why);
    return { kind, today, wanted, keep: isNone(keep.text) ? undefined : keep, why };
  }

  /** An answer given ahead wins. Then comes the proposal under `--yes`, and then the person. */
  private async reply(question: Question, proposed?: string): Promise<Reply> {
    const { ask, lang } = this.context;
    const answer =
      this.takesProposals && proposed !== undefined
        ? ((await ask?.(question, { aheadOnly: true })) ?? { value: proposed, by: "proposal" as const })
        : await insistOn(question, ask, lang);
    return { value: plainText(meantBy(question, answer.value)).trim(), by: answer.by };
  }

  private async kind(request: string): Promise<Kind> {
    const { kind: proposed } = this.proposals;
    const likely = proposed ?? (SOUNDS_BROKEN.test(request) ? "bug" : "feature");
    const options = [likely, ...KINDS.filter((kind) => kind !== likely)];
    const { value } = await this.reply(
      { id: "kind", text: this.words.kind, options, labels: this.words.kinds },
      proposed,
    );
    const kind = KINDS.find((one) => KIND_WORDS[one].test(fold(value)));
    if (!kind) throw notOneOf("kind", value, KINDS, this.context.lang);
    return kind;
  }

  private async wanted(): Promise<Said[]> {
    const { words, context } = this;
    const proposed = [...(this.proposals.wanted ?? [])];
    const all: Said[] = [];
    for (let isMore = true; isMore; ) {
      const said = await this.said("wanted", all.length === 0 ? words.wanted : words.nextWanted, proposed[0]);
      if (inline(said.text) !== "") all.push(said);
      if (all.length === 0) throw new InputError("no-criterion", words.noCriterion);
      // Whoever gives the list ahead has replaced the agent's.
      proposed.splice(0, said.by === "flag" ? proposed.length : 1);
      isMore = await this.isMore(proposed[0]);
    }
    const left = await context.ask?.({ id: "wanted", text: words.wanted, options: [] }, { aheadOnly: true });
    if (left) warn(context, { rule: "answer-unused", ...words.wantedUnused(oneLine(left.value, 60)) });
    return all;
  }

  private async isMore(next: string | undefined): Promise<boolean> {
    const { words } = this;
    const options = next ? ["yes", "no"] : ["no", "yes"];
    const text = next ? `${words.more}\n${words.proposed(next)}` : words.more;
    const { value } = await this.reply({ id: "wanted.more", text, options }, this.proposals.wanted && options[0]);
    const choice = choiceIn(value, "more");
    if (!choice) throw notOneOf("wanted.more", value, ["yes", "no"], this.context.lang);
    return choice === "yes";
  }

  /** A vague answer is asked for once more, and the second one stands. */
  private async said(id: keyof typeof DOUBTS, asked: string, proposed?: string): Promise<Said & Pick<Reply, "by">> {
    const { words, context } = this;
    const { ask, lang } = context;
    const doubtOf = (text: string): Advice | undefined =>
      id === "keep" && isNone(text) ? undefined : DOUBTS[id](text, lang);
    const preset = proposed ?? (id === "keep" ? words.none : undefined);
    const text = proposed ? `${asked}\n${words.proposed(proposed)}` : asked;
    const { value: first, by } = await this.reply({ id, text, options: [], ...(preset && { preset }) }, proposed);
    const doubt = doubtOf(first);
    if (!doubt || by === "proposal") return { text: first, doubt, by };

    const howToKeep = first && !ask?.hasPerson && words.repeatToKeep(id);
    const again: Question = {
      id,
      text: [doubt.message, doubt.fix, howToKeep, asked].filter(Boolean).join("\n"),
      options: [],
      ...(first && { preset: first }),
    };
    // Only a criterion is worth stopping for when there is nobody to ask.
    const goesOn = (id === "today" || id === "why") && !ask?.hasPerson;
    const answer = goesOn ? await ask?.(again) : await insistOn(again, ask, lang);
    const second = plainText(answer?.value ?? "").trim() || first;
    if (answer?.by === "flag" && first && second !== first)
      warn(context, { rule: "answer-replaced", message: words.replaced(id, oneLine(first, 60), doubt.message) });
    return { text: second, doubt: doubtOf(second), by };
  }
}

export function interview(request: string, proposals: Proposals, yes: boolean, context: Context): Promise<Answers> {
  return new Interview(proposals, yes, context).whole(request);
}
